//! The streak: days flown in a row, with one rest day a week.

use crate::save::Record;
use onecave_game::Day;

const WEEK: i64 = 7;

/// The streak on `today`, which need not have been flown yet. A single day off keeps it, without
/// adding to it, if the last such rest was a week or more before.
pub fn length(records: &[Record], today: Day) -> u32 {
    let (mut length, mut last, mut rest) = (0, 0, -WEEK);
    let mut reach = |day: Day, flown: bool| {
        let day = day.index();
        if day - last == 2 && day - 1 - rest >= WEEK {
            rest = day - 1;
        } else if day - last > 1 {
            (length, rest) = (0, -WEEK);
        }
        length += u32::from(flown);
        last = day;
    };
    for record in records {
        if record.flown() && record.day <= today {
            reach(record.day, true);
        }
    }
    reach(today, false);
    length
}
