//! Dates, and what a date draws.

use crate::{day, days};
use onecave_game::{Archetype, Cave, Day, DayError, Dice, Rules, cos, rules::SCHEDULE, sin};

#[test]
fn phases_match_the_check_values() {
    for (date, phases) in [
        ("2026-09-15", [4.105, 2.175]),
        ("2026-09-16", [5.559, 1.346]),
        ("2028-02-29", [1.602, 3.434]),
    ] {
        assert_eq!(Cave::new(day(date)).phases(), phases, "{date}");
    }
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred(a), centred(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn consecutive_days_are_unrelated() {
    let draws: [fn(&Cave) -> f64; 7] = [
        |cave| cave.phases()[0],
        |cave| cave.phases()[1],
        Cave::amplitude_jitter,
        Cave::frequency_jitter,
        |cave| f64::from(cave.archetype() as u8),
        |cave| cave.objects(0.0, 1000.0)[0].x,
        |cave| cave.lane(20_000.0),
    ];
    let with_next = |draw: &dyn Fn(&Cave) -> f64| {
        let values: Vec<f64> = days(10_000).map(|day| draw(&Cave::new(day))).collect();
        correlation(&values[..values.len() - 1], &values[1..]).abs()
    };
    for (index, draw) in draws.iter().enumerate() {
        assert!(with_next(draw) < 0.04, "draw {index}");
    }
    assert!(
        with_next(&|cave| f64::from(cave.day().number() % 6283)) > 0.9,
        "an unhashed date must fail"
    );
}

#[test]
fn jitter_and_archetypes_are_evenly_spread() {
    let caves: Vec<Cave> = days(8000).map(Cave::new).collect();
    let jitters = [Cave::amplitude_jitter, Cave::frequency_jitter]
        .map(|f| caves.iter().map(f).collect::<Vec<_>>());
    for jitter in &jitters {
        assert!(jitter.iter().all(|value| (0.92..=1.08).contains(value)));
        for eighth in 0..8 {
            let count = jitter
                .iter()
                .filter(|&value| ((value - 0.92) / 0.02) as u32 == eighth)
                .count();
            assert!((880..1120).contains(&count), "{count} in eighth {eighth}");
        }
    }
    assert!(correlation(&jitters[0], &jitters[1]).abs() < 0.04);
    for archetype in Archetype::ALL {
        let count = caves
            .iter()
            .filter(|cave| cave.archetype() == archetype)
            .count();
        assert!((1850..2150).contains(&count), "{count} of {archetype:?}");
    }
}

#[test]
fn the_sine_agrees_with_the_librarys() {
    let mut dice = Dice::new(1);
    for (range, error) in [(10.0, 2e-11), (1.3e6, 1e-9)] {
        for _ in 0..100_000 {
            let x = dice.between(-range, range);
            assert!(
                (sin(x) - x.sin()).abs() < error && (cos(x) - x.cos()).abs() < error,
                "{x}"
            );
        }
    }
}

#[test]
fn one_instant_is_one_day() {
    let midnight = 1_798_848_000_000;
    assert_eq!(Day::from_unix_ms(midnight), Some(day("2027-01-02")));
    assert_eq!(Day::from_unix_ms(midnight - 1), Some(day("2027-01-01")));
    assert_eq!(day("2027-01-02").start_ms(), midnight);
    assert_eq!(day("2027-01-02").weekday(), 5);
    assert_eq!(Day::from_unix_ms(-1), None);
}

#[test]
fn the_calendar_counts_every_day_once() {
    let mut previous = None;
    for index in (0..60_000).chain(2_932_000..2_932_897) {
        let day = Day::from_index(index).unwrap();
        assert_eq!((day.index(), day.to_string().parse()), (index, Ok(day)));
        assert!(previous < Some(day));
        previous = Some(day);
    }
    assert_eq!(previous, Some(day("9999-12-31")));
    assert_eq!(day("9999-12-31").plus(1), None);
    assert_eq!(day("2100-02-28").plus(1), Some(day("2100-03-01")));
    assert_eq!(day("2000-02-28").plus(1), Some(day("2000-02-29")));
}

#[test]
fn a_date_is_read_year_first_or_refused_with_the_cause() {
    for text in [
        "2027-1-2",
        "2027/01/02",
        "2027.01.02",
        "20270102",
        " 2027-01-02\n",
    ] {
        assert_eq!(text.parse(), Ok(day("2027-01-02")), "{text}");
    }
    for (text, error) in [
        ("01/02/2027", DayError::Form),
        ("27-01-02", DayError::Form),
        ("2027-01", DayError::Form),
        ("2027-+1-02", DayError::Form),
        ("", DayError::Form),
        ("1969-12-31", DayError::Year),
        ("2027-13-01", DayError::Month),
        ("2027-02-29", DayError::DayOfMonth { length: 28 }),
        ("2027-01-00", DayError::DayOfMonth { length: 31 }),
    ] {
        assert_eq!(text.parse::<Day>(), Err(error), "{text}");
    }
}

#[test]
fn each_day_has_one_rules_number() {
    assert_eq!(SCHEDULE[0].0, 19_700_101);
    assert!(SCHEDULE.is_sorted_by(|a, b| a.0 < b.0));
    for (number, (from, rules)) in (1..).zip(SCHEDULE) {
        assert_eq!(
            (
                rules.number,
                Rules::for_day(Day::from_number(*from).unwrap())
            ),
            (number, rules)
        );
    }
}
