//! Dates and depths as people type them on a command line.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use onecave_game::{Day, DayError, MAX_DEPTH};

const MONTH_BY_NAME: [&str; 4] = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
const MONTH_BY_NUMBER: [&str; 2] = ["%d %m %Y", "%m %d %Y"];

fn from_civil(date: Date) -> Option<Day> {
    let parts = [date.year(), date.month().into(), date.day().into()];
    let [year, month, day] = parts.map(|part| u32::try_from(part).unwrap_or(0));
    Day::from_ymd(year, month, day)
}

fn in_utc(time: jiff::Timestamp) -> Option<Day> {
    from_civil(TimeZone::UTC.to_datetime(time).date())
}

/// Reads a date in any form that has just one meaning.
pub fn day(text: &str) -> Result<Day, String> {
    let text = text.trim();
    let relative = ["yesterday", "today", "tomorrow"].iter().zip(-1..);
    if let Some((_, days)) = relative
        .into_iter()
        .find(|(word, _)| text.eq_ignore_ascii_case(word))
    {
        let today = in_utc(jiff::Timestamp::now());
        return today
            .and_then(|today| today.plus(days))
            .ok_or("the system clock is out of range".into());
    }
    let error = match text.parse::<Day>() {
        Err(error @ DayError::Form) => error,
        year_first => return year_first.map_err(|error| error.to_string()),
    };
    let instant = text.parse().ok().and_then(in_utc);
    if let Some(day) = instant.or_else(|| text.parse().ok().and_then(from_civil)) {
        return Ok(day);
    }
    let words = text.replace(['-', '/', '.', ','], " ");
    let formats = MONTH_BY_NAME.iter().chain(&MONTH_BY_NUMBER);
    let mut readings =
        formats.filter_map(|format| from_civil(Date::strptime(format, &words).ok()?));
    let first = readings.next().ok_or(error.to_string())?;
    match readings.find(|&other| other != first) {
        Some(other) => Err(format!(
            "that could mean {first} or {other}; write the year first"
        )),
        None => Ok(first),
    }
}

/// Reads a depth in units, such as `9000`, `120,000`, `1e7` or `5312.25`.
pub fn depth(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let whole = text.split('.').next().unwrap_or_default();
    if whole.split(',').skip(1).any(|group| group.len() != 3) || text[whole.len()..].contains(',') {
        return Err("a comma can only set off thousands; write a fraction with a point".into());
    }
    match text.replace([',', '_', ' '], "").parse() {
        Ok(depth) if (0.0..=MAX_DEPTH).contains(&depth) => Ok(depth),
        _ => Err(format!(
            "a depth is a number of units from 0 to {MAX_DEPTH}"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_with_one_meaning_is_read() {
        for text in [
            "2027-01-31",
            "2027/1/31",
            "20270131",
            "31 Jan 2027",
            "31-jan-2027",
            "January 31, 2027",
            "31.1.2027",
            "01/31/2027",
            "2027-01-31 10:00",
            "2027-01-31T23:59:59Z",
            "2027-02-01T03:00:00+09:00",
        ] {
            assert_eq!(day(text).map(|day| day.number()), Ok(20_270_131), "{text}");
        }
        assert_eq!(day("2/2/2027").map(|day| day.number()), Ok(20_270_202));
        assert!(day("Yesterday").unwrap() < day("tomorrow").unwrap());
    }

    #[test]
    fn any_other_date_is_refused_with_the_cause() {
        for (text, cause) in [
            ("01/02/2027", "2027-02-01 or 2027-01-02"),
            ("1/2/27", "year first"),
            ("2027-02-30", "days 1 to 28"),
            ("soon", "year first"),
        ] {
            assert!(day(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_depth_is_read_or_refused() {
        for text in ["120000", "120,000", "120_000", "1.2e5", " 120 000 "] {
            assert_eq!(depth(text), Ok(120_000.0), "{text}");
        }
        for text in ["1,5", "1.000,5", "-1", "NaN", "inf", "1e9", ""] {
            assert!(depth(text).is_err(), "{text}");
        }
    }
}
