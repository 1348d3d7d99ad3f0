//! Links: what an address asks for, and the link that carries a ghost with no server.

use crate::code::{checksum, decode, encode};
use crate::text::{cat, plain, take};
use onecave_game::Ghost;
use onecave_stage::Rival;

const VERSION: u8 = 1;
/// Leaves room for a sentence in a chat message of 2,000 characters.
pub const LONGEST_LINK: usize = 1800;
/// Its UTF-8 always fits the one byte that gives its length.
const LONGEST_NAME: usize = 60;

/// The value of `name` in the query or fragment of an address.
pub fn parameter<'a>(address: &'a str, name: &str) -> Option<&'a str> {
    let mut parts = address.as_bytes().split(|byte| b"?&#".contains(byte));
    parts.next();
    let value = parts.find_map(|part| part.strip_prefix(name.as_bytes())?.strip_prefix(b"="))?;
    str::from_utf8(value).ok()
}

/// The folder that an address is in, without page, query or fragment.
pub fn base(mut address: &str) -> &str {
    let path = take(&mut take(&mut address, b'#'), b'?');
    let end = path.bytes().rposition(|byte| byte == b'/');
    path.get(..end.map_or(0, |end| end + 1)).unwrap_or("")
}

/// A link to a race against `ghost`, which is thinned if the link would be too long.
pub fn write(base: &str, name: &str, ghost: &Ghost) -> String {
    let name = plain(name, LONGEST_NAME);
    let mut bytes = vec![VERSION, name.len() as u8];
    bytes.extend_from_slice(name.as_bytes());
    let room = LONGEST_LINK.saturating_sub(base.len() + "#g=".len()) * 5 / 8;
    let thinned = ghost.thinned(room.saturating_sub(bytes.len() + size_of::<u32>()));
    bytes.extend_from_slice(&thinned.to_bytes());
    bytes.extend_from_slice(&checksum(&bytes).to_le_bytes());
    cat(&[base, "#g=", &encode(&bytes)])
}

/// Reads what follows `#g=`, unless it is damaged.
pub fn read(code: &str) -> Option<Rival> {
    let bytes = decode(code);
    let (body, sum) = bytes.split_last_chunk()?;
    let [VERSION, length, rest @ ..] = body else {
        return None;
    };
    let (name, ghost) = rest.split_at_checked(usize::from(*length))?;
    (checksum(body) == u32::from_le_bytes(*sum)).then_some(())?;
    Some(Rival {
        ghost: Ghost::from_bytes(ghost).ok()?,
        name: plain(str::from_utf8(name).ok()?, LONGEST_NAME),
    })
}
