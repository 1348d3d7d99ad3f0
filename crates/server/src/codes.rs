//! Ids, tokens and the codes in links.
//!
//! Codes use Crockford's base 32, which survives being read aloud, retyped and pasted into Markdown.

use crate::problem::{Code, Problem};
use ring::digest::{SHA256, digest};
use ring::rand::{SystemRandom, generate};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// The value of each digit of `text`, forgiving case, dashes, spaces and look-alikes.
fn read_digits(text: &str) -> Option<Vec<u8>> {
    let value = |byte: u8| {
        let digit = match byte.to_ascii_lowercase() {
            b'o' => b'0',
            b'i' | b'l' => b'1',
            other => other,
        };
        DIGITS
            .iter()
            .position(|&known| known == digit)
            .map(|value| value as u8)
    };
    text.bytes()
        .filter(|byte| !matches!(byte, b'-' | b' '))
        .map(value)
        .collect()
}

fn write_digits(digits: impl IntoIterator<Item = u8>) -> String {
    digits
        .into_iter()
        .map(|value| char::from(DIGITS[usize::from(value)]))
        .collect()
}

fn digits_of(number: u64, count: u32) -> impl Iterator<Item = u8> {
    (0..count)
        .rev()
        .map(move |place| (number >> (5 * place)) as u8 & 31)
}

fn number_of(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |number, &digit| {
        Some(number.checked_mul(32)? | u64::from(digit))
    })
}

fn random_digits<const N: usize>() -> [u8; N] {
    let bytes = generate::<[u8; 32]>(&SystemRandom::new())
        .expect("the system gives random bytes")
        .expose();
    std::array::from_fn(|index| bytes[index] & 31)
}

/// A number that nobody can predict.
pub(crate) fn random() -> u64 {
    u64::from_le_bytes(
        generate(&SystemRandom::new())
            .expect("the system gives random bytes")
            .expose(),
    )
}

/// A hash that is safe to store or compare in place of a secret.
pub(crate) fn hash(secret: &[u8]) -> [u8; 32] {
    digest(&SHA256, secret)
        .as_ref()
        .try_into()
        .expect("SHA-256 gives 32 bytes")
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($number:ty), $what:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(pub(crate) $number);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = Problem;

            fn from_str(text: &str) -> Result<Self, Problem> {
                text.parse().map(Self).map_err(|_| Code::BadRequest.because(format!("{text:.40?} is not the id of a {}", $what)))
            }
        }

        impl TryFrom<String> for $name {
            type Error = Problem;

            fn try_from(text: String) -> Result<Self, Problem> {
                text.parse()
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl From<$name> for crate::db::Value<'_> {
            fn from(id: $name) -> Self {
                Self::Int(id.0.into())
            }
        }
    };
}

id!(
    /// A player's public id.
    PlayerId(u32), "player"
);
id!(
    /// A run's id: its place in the log, so a lower one was committed earlier.
    RunId(i64), "run"
);
id!(
    /// A league's id.
    LeagueId(u32), "league"
);

const ID_DIGITS: usize = 7;
/// 105 random bits: too many to guess, so a fast hash is enough to protect them.
const SECRET_DIGITS: usize = 21;

/// What a player proves themselves with: their id, then a secret. It is also their recovery code.
#[derive(Clone)]
pub(crate) struct Token {
    pub player: PlayerId,
    secret: [u8; SECRET_DIGITS],
}

impl Token {
    pub fn generate(player: PlayerId) -> Self {
        Self {
            player,
            secret: random_digits(),
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let digits = read_digits(text)?;
        let (id, secret) = digits.split_at_checked(ID_DIGITS)?;
        Some(Self {
            player: PlayerId(number_of(id)?.try_into().ok()?),
            secret: secret.try_into().ok()?,
        })
    }

    pub fn hash(&self) -> [u8; 32] {
        hash(&self.secret)
    }

    /// The token as its player sees it. There is no `Display`, so that it cannot slip into a log.
    pub fn reveal(&self) -> String {
        let digits: Vec<u8> = digits_of(self.player.0.into(), ID_DIGITS as u32)
            .chain(self.secret)
            .collect();
        let groups: Vec<String> = digits
            .chunks(4)
            .map(|group| write_digits(group.iter().copied()))
            .collect();
        groups.join("-").to_ascii_uppercase()
    }
}

const SALT_BITS: u32 = 25;

/// Names a run in a link. The salt keeps a damaged or guessed code from opening another run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChallengeCode {
    pub run: RunId,
    pub salt: u32,
}

impl ChallengeCode {
    pub fn new_salt() -> u32 {
        (random() >> (64 - SALT_BITS)) as u32
    }

    pub fn parse(text: &str) -> Option<Self> {
        let number = number_of(&read_digits(text)?)?;
        Some(Self {
            run: RunId((number >> SALT_BITS) as i64),
            salt: (number % (1 << SALT_BITS)) as u32,
        })
    }
}

impl fmt::Display for ChallengeCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = (self.run.0 as u64) << SALT_BITS | u64::from(self.salt);
        f.write_str(&write_digits(
            digits_of(number, 13).skip_while(|&digit| digit == 0),
        ))
    }
}

/// A new code for joining a league.
pub(crate) fn new_invite() -> String {
    write_digits(random_digits::<12>())
}

/// An invite as it is stored, however it was retyped.
pub(crate) fn read_invite(text: &str) -> Option<String> {
    read_digits(text).map(write_digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_survives_retyping_but_not_damage() {
        let token = Token::generate(PlayerId(u32::MAX));
        let text = token.reveal();
        let retyped = text
            .to_lowercase()
            .replace('-', " ")
            .replace('0', "O")
            .replace('1', "l");
        let read = Token::parse(&retyped).unwrap();
        assert_eq!((read.player, read.hash()), (token.player, token.hash()));
        assert_ne!(token.hash(), Token::generate(token.player).hash());
        for damaged in [
            &text[1..],
            &format!("{text}0"),
            &text.replacen('3', "Z", 1),
            "",
            "é",
        ] {
            assert!(Token::parse(damaged).is_none(), "{damaged}");
        }
    }

    #[test]
    fn a_challenge_code_is_short_and_reads_back() {
        for run in [1, 1_000_000_000, (1 << 39) - 1] {
            let code = ChallengeCode {
                run: RunId(run),
                salt: ChallengeCode::new_salt(),
            };
            assert_eq!(ChallengeCode::parse(&code.to_string()), Some(code));
        }
        assert_eq!(
            ChallengeCode {
                run: RunId(1),
                salt: 33
            }
            .to_string(),
            "100011"
        );
        assert_eq!(ChallengeCode::parse(&"z".repeat(14)), None);
    }
}
