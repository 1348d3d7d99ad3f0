//! A save as text, the same in the browser's storage and in a save file. See `docs/saves.md`.

use super::{Record, Save, Standing};
use crate::code::{checksum, decode, encode};
use crate::text::{cat, digits, plain, take, whole};
use onecave_game::{Day, Distance};

const MAGIC: &str = "onecave-save";
const VERSION: u32 = 1;
const STANDINGS: [Standing; 5] = [
    Standing::Local,
    Standing::Queued,
    Standing::Ranked,
    Standing::Held,
    Standing::Unranked,
];

/// Why a text is not a save.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    /// A later version of the game wrote it.
    Newer,
}

/// Adds a line of tab-separated fields: its name, numbers, then texts.
#[inline(never)]
fn line(out: &mut String, name: &str, numbers: &[u32], texts: &[&str]) {
    out.push_str(name);
    for &number in numbers {
        out.push('\t');
        out.push_str(&digits(number));
    }
    for text in texts {
        out.push('\t');
        out.push_str(&plain(text, usize::MAX));
    }
    out.push('\n');
}

/// Adds a line to the checksum, without the space at its end, which editors change.
fn summed(sum: u32, line: &str) -> u32 {
    sum.rotate_left(1) ^ checksum(line.trim_ascii_end().as_bytes())
}

fn read_record(mut fields: &str) -> Option<Record> {
    let mut number = || whole(take(&mut fields, b'\t'));
    let mut record = Record::new(Day::from_number(number())?);
    for distance in [&mut record.best, &mut record.later, &mut record.sent] {
        *distance = Distance::from_sixteenths(number());
    }
    record.standing = *STANDINGS.get(number() as usize)?;
    (record.rank, record.players) = (number(), number());
    record.link = take(&mut fields, b'\t').into();
    record.ghost = decode(take(&mut fields, b'\t'));
    let mut crashes = take(&mut fields, b'\t');
    while !crashes.is_empty() {
        record.crashes.push(whole(take(&mut crashes, b',')));
    }
    record.run = fields.into();
    Some(record)
}

impl Save {
    pub fn write(&self) -> String {
        let mut out = String::new();
        line(&mut out, MAGIC, &[VERSION], &[]);
        let texts: [&str; 6] = [
            &self.id,
            &self.token,
            &self.name,
            &self.invite,
            &self.language,
            &self.refused,
        ];
        line(
            &mut out,
            "player",
            &[self.chosen, self.switches, self.seen],
            &texts,
        );
        for record in &self.records {
            let mut crashes = String::new();
            for &depth in &record.crashes {
                crashes = cat(&[&crashes, &digits(depth), ","]);
            }
            let numbers = [
                record.day.number(),
                record.best.sixteenths(),
                record.later.sixteenths(),
                record.sent.sixteenths(),
                record.standing as u32,
                record.rank,
                record.players,
            ];
            let texts: [&str; 4] = [&record.link, &encode(&record.ghost), &crashes, &record.run];
            line(&mut out, "day", &numbers, &texts);
        }
        let (mut lines, mut sum) = (out.as_str(), 0);
        while !lines.is_empty() {
            sum = summed(sum, take(&mut lines, b'\n'));
        }
        line(&mut out, "end", &[sum], &[]);
        out
    }

    pub fn read(text: &str) -> Result<Self, Unreadable> {
        let mut lines = text.strip_prefix("\u{feff}").unwrap_or(text);
        let (mut save, mut sum) = (Self::default(), 0);
        loop {
            let line = take(&mut lines, b'\n').trim_ascii_end();
            let mut fields = line;
            match take(&mut fields, b'\t') {
                MAGIC if whole(fields) > VERSION => return Err(Unreadable::Newer),
                MAGIC => {}
                "player" => {
                    for number in [&mut save.chosen, &mut save.switches, &mut save.seen] {
                        *number = whole(take(&mut fields, b'\t'));
                    }
                    for text in [
                        &mut save.id,
                        &mut save.token,
                        &mut save.name,
                        &mut save.invite,
                        &mut save.language,
                        &mut save.refused,
                    ] {
                        *text = take(&mut fields, b'\t').into();
                    }
                }
                "day" => {
                    let record = read_record(fields).ok_or(Unreadable::Damaged)?;
                    let day = record.day;
                    *save.record_mut(day) = record;
                }
                "end" if sum != 0 && whole(fields) == sum => return Ok(save),
                _ => return Err(Unreadable::Damaged),
            }
            sum = summed(sum, line);
        }
    }
}
