//! Small text tools. The standard library's formatting and patterns cost kilobytes of download.

/// The parts, joined.
#[inline(never)]
pub fn cat(parts: &[&str]) -> String {
    let mut all = String::new();
    for part in parts {
        all.push_str(part);
    }
    all
}

/// What comes before and after the first ASCII `mark`; all of it comes before if there is none.
#[inline(never)]
pub fn cut(text: &str, mark: u8) -> (&str, &str) {
    let at = text.bytes().position(|byte| byte == mark);
    let at = at.unwrap_or(text.len());
    (
        text.get(..at).unwrap_or(""),
        text.get(at + 1..).unwrap_or(""),
    )
}

/// Takes the next field off the front of `text`.
#[inline(never)]
pub fn take<'a>(text: &mut &'a str, mark: u8) -> &'a str {
    let field;
    (field, *text) = cut(text, mark);
    field
}

/// The number that `text` starts with, or 0.
#[inline(never)]
pub fn whole(text: &str) -> u32 {
    let digits = text.bytes().take_while(u8::is_ascii_digit);
    digits.fold(0, |n: u32, digit| {
        n.saturating_mul(10).saturating_add(u32::from(digit - b'0'))
    })
}

/// The number in ASCII digits.
#[inline(never)]
pub fn digits(number: u32) -> String {
    number.to_string()
}

/// At most `most` characters, without those that break lines or steer the direction of text.
#[inline(never)]
pub fn plain(text: &str, most: usize) -> String {
    let mut kept = String::new();
    for letter in text.chars().take(most) {
        if !matches!(letter, ..' ' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            kept.push(letter);
        }
    }
    kept
}

/// A name that can neither reorder the sentence around it nor crowd it out.
pub fn isolated(name: &str) -> String {
    const LONGEST: usize = 18;
    let more = name.chars().nth(LONGEST).map_or("", |_| "…");
    cat(&["\u{2068}", &plain(name, LONGEST), more, "\u{2069}"])
}

/// Only the ASCII letters and digits: what is safe of a code in a path or a header.
#[inline(never)]
pub fn alphanumeric(text: &str) -> String {
    let mut kept = String::new();
    for byte in text.bytes().filter(u8::is_ascii_alphanumeric) {
        kept.push(byte.into());
    }
    kept
}
