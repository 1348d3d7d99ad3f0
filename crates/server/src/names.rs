//! Which names are allowed, and names for players who give none.

use crate::codes::random;
use crate::problem::{Code, Result};
use rustrict::{Censor, Type};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

const MAX_CHARACTERS: usize = 24;
/// Room for the longest emoji and Indic clusters, but not for a tower of accents.
const MAX_CHARACTER_CODE_POINTS: usize = 12;
const MAX_BYTES: usize = 320;

/// The name as it is stored, or why it is refused.
pub(crate) fn check(name: &str) -> Result<String> {
    let name = check_form(name)?;
    if is_offensive(&name) {
        return Err(Code::NameOffensive.because("that name could offend; please choose another"));
    }
    Ok(name)
}

/// The same without the filter, which an operator may overrule.
pub(crate) fn check_form(name: &str) -> Result<String> {
    if !name.trim().is_empty()
        && let Some(control) = name.chars().find(|&c| is_control(c))
    {
        let detail = format!(
            "a name cannot hold the control character U+{:04X}",
            u32::from(control)
        );
        return Err(Code::NameControl.because(detail));
    }
    let name: String = name.trim().nfc().collect();
    if !name.chars().any(is_visible) {
        return Err(Code::NameBlank.because("a name cannot be blank"));
    }
    if name.len() > MAX_BYTES
        || name.graphemes(true).count() > MAX_CHARACTERS
        || name
            .graphemes(true)
            .any(|character| character.chars().count() > MAX_CHARACTER_CODE_POINTS)
    {
        return Err(Code::NameTooLong.because(format!(
            "a name is too long past {MAX_CHARACTERS} characters"
        )));
    }
    Ok(name)
}

/// Whether `c` acts on the text around it, as a right-to-left override does.
fn is_control(c: char) -> bool {
    use GeneralCategory::*;
    // Persian, Indic scripts and emoji need the joiners, and some flags need the tags.
    let needed = matches!(c, '\u{200C}' | '\u{200D}' | '\u{E0020}'..='\u{E007F}');
    !needed
        && matches!(
            c.general_category(),
            Control | Format | LineSeparator | ParagraphSeparator
        )
}

fn is_visible(c: char) -> bool {
    use GeneralCategoryGroup::*;
    // Hangul fillers count as letters and the empty Braille cell as a symbol, yet they draw nothing.
    let filler = matches!(
        c,
        '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}'
    );
    !filler
        && matches!(
            c.general_category_group(),
            Letter | Number | Punctuation | Symbol
        )
}

fn is_offensive(name: &str) -> bool {
    const BLOT: char = '█';
    // The filter reads digits as letters, which is right for "sh1t" and wrong for "Ana 8008".
    let is_number = |part: &&[u8]| part.len() > 2 && part[0].is_ascii_digit();
    let parts = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let words: Vec<&[u8]> = parts.filter(|part| !is_number(part)).collect();
    let harmful = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER;
    let (censored, found) = Censor::from_str(&String::from_utf8_lossy(&words.concat()))
        .with_censor_threshold(harmful)
        .with_censor_first_character_threshold(harmful)
        .with_censor_replacement(BLOT)
        .censor_and_analyze();
    // A milder word buried inside another is mostly chance, as in Yamashita.
    let mut marks: Vec<char> = format!(" {censored} ").chars().collect();
    marks.dedup_by(|next, last| (*next, *last) == (BLOT, BLOT));
    let stands_out =
        |near: &[char]| near[1] == BLOT && !(near[0].is_alphabetic() && near[2].is_lowercase());
    found.is(harmful & Type::SEVERE) || (found.is(harmful) && marks.windows(3).any(stands_out))
}

/// A name such as "Nimble Otter 42".
pub(crate) fn generate() -> String {
    let pick = |list: &'static str| {
        let words: Vec<&str> = list.split_whitespace().collect();
        words[random() as usize % words.len()]
    };
    // From 20 to 59, which leaves out the numbers that hate groups and schoolchildren have claimed.
    format!(
        "{} {} {}",
        pick(ADJECTIVES),
        pick(CREATURES),
        20 + random() % 40
    )
}

const ADJECTIVES: &str = include_str!("../text/adjectives.txt");
const CREATURES: &str = include_str!("../text/creatures.txt");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_kept_as_written() {
        let refused: Vec<&str> = include_str!("../text/sample-names.txt")
            .lines()
            .filter(|&name| check(name).as_deref() != Ok(name))
            .collect();
        assert_eq!(refused, [""; 0]);
        assert_eq!(check("  Zoe\u{308} ").unwrap(), "Zoë");
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let (long, tower) = ("x".repeat(25), format!("e{}", "\u{301}".repeat(40)));
        for (code, names) in [
            (
                Code::NameBlank,
                &[
                    "",
                    " \t",
                    "\u{3164}",
                    "\u{200D}",
                    "\u{301}",
                    "\u{2800}\u{A0}",
                ][..],
            ),
            (
                Code::NameControl,
                &[
                    "a\nb",
                    "a\0",
                    "\u{202E}abc",
                    "a\u{2066}b",
                    "a\u{1B}[2J",
                    "a\u{2028}b",
                ],
            ),
            (Code::NameTooLong, &[&long, &tower]),
            (
                Code::NameOffensive,
                &[
                    "fuck you",
                    "F u c k",
                    "sh1thead",
                    "Hitler 1234",
                    "cunt",
                    "xXfuckXx",
                    "motherfucker",
                ],
            ),
        ] {
            for name in names {
                assert_eq!(
                    check(name).map_err(|problem| problem.code),
                    Err(code),
                    "{name:?}"
                );
            }
        }
    }

    #[test]
    fn every_generated_name_is_allowed() {
        let names = |adjective| {
            CREATURES
                .split_whitespace()
                .map(move |creature| format!("{adjective} {creature} 55"))
        };
        let refused: Vec<String> = ADJECTIVES
            .split_whitespace()
            .flat_map(names)
            .filter(|name| check(name).is_err())
            .collect();
        assert_eq!(refused, [""; 0]);
        assert_eq!(generate().split(' ').count(), 3);
    }
}
