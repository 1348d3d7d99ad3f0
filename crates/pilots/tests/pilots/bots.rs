//! The bots keep to a person's limits.

use crate::{days, first_day, rules};
use onecave_game::{Cave, Flight, VIEW_AHEAD};
use onecave_pilots::{Bot, Census, Sim, Tier};

#[test]
fn no_bot_taps_more_than_eight_times_a_second() {
    let mut taps = 0;
    for (seed, mut cave) in (0..).zip(days(100).map(Cave::new)) {
        for tier in Tier::ALL {
            let spans = Bot::new(tier, seed).record(&mut cave).spans;
            let whole_taps = spans[..spans.len() - 1].chunks_exact(2);
            taps += whole_taps.len();
            assert!(
                whole_taps.into_iter().all(|tap| tap[0] + tap[1] >= 15),
                "{tier:?} {seed}"
            );
        }
    }
    assert!(taps > 10_000);
}

/// The first tick on which two bots of one seed differ, and the first ship's state then.
/// `nudge` may move the second ship.
fn first_difference(
    tier: Tier,
    caves: &mut [Cave; 2],
    from: f64,
    nudge: impl Fn(&mut Flight),
) -> Option<Flight> {
    let mut bots = [Bot::new(tier, 7), Bot::new(tier, 7)];
    let mut flights = [
        Flight::practice(&caves[0], from),
        Flight::practice(&caves[1], from),
    ];
    while flights[0].end.is_none() {
        nudge(&mut flights[1]);
        let held = [0, 1].map(|n| bots[n].held(&flights[n], &mut caves[n]));
        if held[0] != held[1] {
            return Some(flights[0]);
        }
        _ = [0, 1].map(|n| flights[n].step(&mut caves[n], held[n]));
    }
    None
}

#[test]
fn a_bot_acts_only_on_what_is_in_view() {
    // At top speed, where a bot looks farthest, in two caves that differ from one depth on.
    let (mut bare, mut noticed) = (rules(), 0);
    (bare.mines.gate, bare.cannons.gate) = (1e6, 1e6);
    let mut armed = bare;
    (armed.mines.gate, armed.cannons.gate) = (71_200.0, 71_100.0);
    for day in days(200) {
        let mut caves = [&bare, &armed].map(|rules| Cave::with_rules(day, rules));
        let [here, there] = caves
            .each_ref()
            .map(|cave| cave.objects(70_000.0, 80_000.0));
        let (a, b) = here.iter().zip(&there).find(|(a, b)| a != b).unwrap();
        for tier in Tier::ALL {
            if let Some(flight) = first_difference(tier, &mut caves, 70_000.0, |_| ()) {
                let reaction = tier.skill().reaction_ms / 1000.0 * caves[0].speed(flight.x);
                let error = 3.5 * tier.skill().timing_ms / 1000.0 * caves[0].speed(flight.x);
                assert!(
                    flight.x - reaction + error + VIEW_AHEAD >= a.x.min(b.x),
                    "{day} {tier:?}"
                );
                noticed += 1;
            }
        }
    }
    assert!(noticed > 100);
}

#[test]
fn a_bot_reacts_late() {
    for tier in Tier::ALL {
        let mut delays: Vec<u32> = (days(60).map(|day| [Cave::new(day), Cave::new(day)]))
            .flat_map(|mut caves| {
                let jolt = |by: f64| {
                    move |flight: &mut Flight| {
                        flight.vy += if flight.tick == 100 { by } else { 0.0 }
                    }
                };
                [400.0, -400.0].map(|by| {
                    first_difference(tier, &mut caves, 0.0, jolt(by))
                        .unwrap()
                        .tick
                        - 100
                })
            })
            .collect();
        delays.sort_unstable();
        let ms = |index: usize| f64::from(delays[index]) * 1000.0 / 120.0;
        let (skill, soonest, prompt) = (tier.skill(), ms(0), ms(delays.len() / 4));
        assert!(
            soonest >= skill.reaction_ms - 3.5 * skill.timing_ms,
            "{tier:?}: {soonest}"
        );
        // Half the jolts put a change off, so it is the sooner half that shows the delay.
        assert!(
            (prompt - skill.reaction_ms).abs() <= 2.0 * skill.timing_ms,
            "{tier:?}: {prompt}"
        );
    }
}

#[test]
fn a_restarted_bot_is_a_new_bot() {
    let mut cave = Cave::new(first_day());
    let mut used = Bot::new(Tier::Expert, 1);
    used.record(&mut cave);
    used.restart(Tier::Skilled, 2);
    assert_eq!(
        used.record(&mut cave),
        Bot::new(Tier::Skilled, 2).record(&mut cave)
    );
}

#[test]
fn a_census_counts_every_run_as_its_replay_ends() {
    let (mut census, mut scores) = (Census::new(first_day()), Vec::new());
    for (mut cave, runs) in days(2).map(Cave::new).zip([4500, 501]) {
        let mut bot = Bot::new(Tier::Novice, 0);
        for seed in 0..runs {
            bot.restart(Tier::Novice, seed);
            let run = bot.record(&mut cave);
            scores.push(run.distance.unwrap().score());
            census.add(run).unwrap();
        }
    }
    scores.sort_unstable();
    let result = census.finish().unwrap();
    let counted = result.tally.overall().scores;
    assert_eq!(
        (counted.count(), counted.median(), counted.percentile(1.0)),
        (5001, scores[2500], scores[5000])
    );
    assert_eq!((result.daily_medians.count(), result.ends.len()), (2, 300));
}

#[test]
fn progress_adds_up_to_every_run() {
    let done = std::sync::Mutex::new(0);
    let sim = Sim {
        day: first_day(),
        days: 2,
        runs: 51,
        seed: 0,
        rules: None,
    };
    let results = sim.fly(&|runs| *done.lock().unwrap() += runs);
    assert_eq!(done.into_inner().unwrap(), 408);
    assert!(
        results
            .iter()
            .all(|result| result.tally.overall().scores.count() == 102)
    );
}
