//! Sharing a flight: its card, a sentence and a link.

use super::App;
use crate::language::{Date, date, fill, say};
use crate::save::{Record, Standing};
use crate::text::{cat, digits};
use crate::{host, link, page};
use onecave_art::{Card, Format};
use onecave_game::{Day, Distance, Ghost};

/// The flight on the share sheet.
pub struct Shared {
    day: Day,
    distance: Distance,
    ghost: Option<Ghost>,
    tall: bool,
    /// The rank and shape that the card was last painted with.
    painted: std::cell::Cell<Option<(u32, bool)>>,
}

/// The name of a file about one flight.
fn file_name(day: Day, distance: Distance, extension: &str) -> String {
    cat(&[
        "onecave-",
        &day.to_string(),
        "-",
        &digits(distance.score()),
        extension,
    ])
}

impl App {
    pub(super) fn share_flight(&mut self) {
        if let Some(last) = &self.last {
            page::flag("run", true);
            self.share(self.day, last.outcome.distance, last.outcome.ghost.clone());
        }
    }

    pub(super) fn share_day(&mut self) {
        if let Some(record) = self.save.record(self.picked) {
            let distance = record.shown();
            let ghost = record.ghost().filter(|ghost| ghost.distance() == distance);
            page::flag("run", false);
            self.share(record.day, distance, ghost);
        }
    }

    fn share(&mut self, day: Day, distance: Distance, ghost: Option<Ghost>) {
        self.shared = Some(Shared {
            day,
            distance,
            ghost,
            tall: false,
            painted: None.into(),
        });
        self.open("share");
    }

    pub(super) fn turn_card(&mut self) {
        if let Some(shared) = &mut self.shared {
            shared.tall ^= true;
        }
    }

    pub(super) fn save_run(&self) {
        if let Some(last) = &self.last {
            let name = file_name(self.day, last.outcome.distance, ".json");
            host::download(&name, &last.outcome.run.to_json());
        }
    }

    /// The day's record, if the shared flight is the one on the board.
    fn ranked(&self, shared: &Shared) -> Option<&Record> {
        let record = self.save.record(shared.day)?;
        (record.best == shared.distance && record.standing == Standing::Ranked).then_some(record)
    }

    /// The card is painted as the sheet opens, and its buttons wait for it: a browser refuses a share
    /// that starts too long after the tap.
    pub(super) fn draw_share(&self) {
        let Some(shared) = &self.shared else { return };
        let record = self.ranked(shared);
        let (rank, players) = record.map_or((0, 0), |record| (record.rank, record.players));
        if shared.painted.replace(Some((rank, shared.tall))) == Some((rank, shared.tall)) {
            return;
        }
        page::mark(".needs-card", "disabled", true);
        page::state("tall", "aria-pressed", shared.tall);
        page::flag("can-share", host::can("share"));
        page::flag("can-copy", host::can("clipboard"));
        let card = Card {
            day: shared.day,
            distance: shared.distance,
            best: Some(self.save.farthest(shared.day)),
            rank: (rank > 0).then_some((rank, players)),
            ghost: shared.ghost.as_ref(),
            format: if shared.tall {
                Format::Portrait
            } else {
                Format::Wide
            },
        };
        host::paint_card(&card, &file_name(shared.day, shared.distance, ".png"));

        let link = match (
            record.filter(|record| !record.link.is_empty()),
            &shared.ghost,
        ) {
            (Some(record), _) => record.link.clone(),
            (None, Some(ghost)) => link::write(&self.base, &self.save.name, ghost),
            (None, None) => self.base.clone(),
        };
        let score = fill(
            "share.score",
            shared.distance.score(),
            &date(shared.day, Date::Long),
        );
        let place = fill("share.rank", rank, &host::number(players));
        let place = if rank > 0 {
            cat(&[&place, " "])
        } else {
            String::new()
        };
        host::set_value(
            "#message",
            &cat(&[&score, " ", &place, &say("share.race"), "\n", &link]),
        );
    }
}
