//! Bytes as letters and digits, which chat apps and Markdown leave alone, and a checksum.

use onecave_game::mix;

/// The bytes in base 32: `0` to `9`, then `a` to `v`.
pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for bit in (0..bytes.len() * 8).step_by(5) {
        let byte = |offset| bytes.get(bit / 8 + offset).map_or(0, |&b| u32::from(b));
        let digit = (byte(0) << 8 | byte(1)) >> (11 - bit % 8) & 31;
        text.extend(char::from_digit(digit, 32));
    }
    text
}

/// Reads [`encode`]d text in either case, up to the first character that is not part of it.
pub fn decode(text: &str) -> Vec<u8> {
    let (mut bytes, mut pending, mut bits) = (Vec::new(), 0_u32, 0);
    for digit in text.bytes().map_while(|byte| char::from(byte).to_digit(32)) {
        pending = pending << 5 | digit;
        bits += 5;
        if bits >= 8 {
            bits -= 8;
            bytes.push((pending >> bits) as u8);
        }
    }
    bytes
}

/// Finds accidents, not forgeries: nothing that carries it is believed by a server.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(1, |sum, &byte| mix(sum ^ u64::from(byte))) as u32
}
