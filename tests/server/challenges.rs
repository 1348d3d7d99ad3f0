//! Challenge links and their cards.

use crate::rig::{Rig, code, day, day_plus, eventually, run};
use crate::support::Engine;
use onecave_game::{Cave, Ghost};
use serde_json::json;

on_both_databases!(
    a_link_outlives_a_better_run_and_its_day,
    a_link_unfurls_with_its_own_card
);

fn a_link_outlives_a_better_run_and_its_day(engine: Engine) {
    let mut rig = Rig::new(engine);
    let (player, flown) = (rig.join(Some("Ann")), run(1, 3));
    let outcome = rig.submit(&player, &flown).json();
    let path = format!("challenges/{}", code(&outcome));
    let mut expected = json!({ "day": day().to_string(), "player": player.id, "name": "Ann", "score": outcome["score"], "distance": outcome["distance"], "rank": 1, "players": 1 });
    assert_eq!(rig.get(&path).json(), expected);

    rig.submit(&player, &run(1, 8)).json();
    rig.set_time(day_plus(400), 0);
    rig.restart();
    expected["rank"] = json!(null);
    assert_eq!(rig.get(&path).json(), expected);
    let ghost = Ghost::from_bytes(&rig.get(&format!("{path}/ghost")).body).unwrap();
    assert_eq!(ghost, flown.replay(&mut Cave::new(day())).unwrap().ghost);

    let good = code(&outcome);
    for damaged in [
        &good[..good.len() - 1],
        &format!("{good}0"),
        &format!("2{}", &good[1..]),
        "%21",
        &"z".repeat(40),
    ] {
        rig.get(&format!("challenges/{damaged}"))
            .refused(404, "no-such-challenge");
        assert!(
            rig.get(&format!("/?c={damaged}"))
                .text()
                .contains("onecave-server"),
            "the game still opens"
        );
    }
}

fn a_link_unfurls_with_its_own_card(engine: Engine) {
    let rig = Rig::with_settings(engine, |settings| {
        settings.public_url = "https://example.org/cave".parse().ok()
    });
    let outcome = rig
        .submit(&rig.join(Some(r#""><script>{url}"#)), &run(1, 3))
        .json();
    let code = code(&outcome);
    assert_eq!(
        outcome["link"],
        format!("https://example.org/cave/?c={code}")
    );
    let page = rig.get(&format!("/?c={code}&utm_source=chat")).text();
    assert!(page.contains(&format!(
        r#"og:image" content="https://example.org/cave/api/v1/challenges/{code}/card.png""#
    )));
    assert!(
        page.contains(&format!(
            "script&#62;{{url}}\u{2069} scored {}",
            outcome["score"]
        )) && !page.contains("<script>"),
        "{page}"
    );

    let card = || rig.get(&format!("challenges/{code}/card.png")).body;
    let first = card();
    assert_eq!(
        (&first[1..4], &first[16..24]),
        (
            &b"PNG"[..],
            &[1200u32, 630].map(u32::to_be_bytes).concat()[..]
        )
    );
    assert!(card() == first && rig.metric("cards_drawn_total") == 1);
    rig.submit(&rig.join(None), &run(2, 8)).json();
    eventually(|| card() != first);
}
