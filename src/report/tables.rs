//! The report's figures, laid out once for the terminal and the page.

use super::{DEPTHS, Group, PERCENTILES, Report};
use onecave_game::Archetype;
use onecave_pilots::{Content, Reach};

/// Rows of cells. The first row and the first column are headings.
pub type Table = Vec<Vec<String>>;

/// A column: a group's flights, or those of them on one kind of day.
type Column<'a> = (&'static str, &'a Group, &'a Reach);

struct Builder<'a> {
    columns: &'a [Column<'a>],
    tables: Vec<Table>,
}

impl Builder<'_> {
    fn table(&mut self, title: impl ToString) {
        let names = self.columns.iter().map(|column| column.0.to_owned());
        self.tables
            .push(vec![[title.to_string()].into_iter().chain(names).collect()]);
    }

    fn row(&mut self, label: impl ToString, cell: impl Fn(&Group, &Reach) -> String) {
        let cells = self
            .columns
            .iter()
            .map(|(_, group, reach)| cell(group, reach));
        let table = self.tables.last_mut().expect("a table was begun");
        table.push([label.to_string()].into_iter().chain(cells).collect());
    }

    fn score(&mut self, label: impl ToString, share: f64) {
        self.row(label, |group, reach| {
            group.shown(reach).scores.percentile(share).to_string()
        });
    }

    fn reached(&mut self, depth: u32) {
        self.row(format!("reach depth {depth}"), |group, reach| {
            percent(group.shown(reach).reached(depth))
        });
    }

    fn causes(&mut self) {
        for cause in Reach::causes() {
            if self
                .columns
                .iter()
                .any(|(.., reach)| reach.ended_by(cause) > 0.0)
            {
                self.row(format!("end by {}", cause.name()), |_, reach| {
                    percent(reach.ended_by(cause))
                });
            }
        }
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

impl Report {
    pub(super) fn tables(&self) -> Vec<Table> {
        let columns: Vec<Column> = self
            .groups()
            .map(|group| (group.name, group, &group.overall))
            .collect();
        let mut all = Builder {
            columns: &columns,
            tables: Vec::new(),
        };
        all.table("Scores");
        all.row("runs", |_, reach| reach.scores.count().to_string());
        for percent in PERCENTILES {
            let label = if percent == 50 {
                "median".into()
            } else {
                format!("{percent}th percentile")
            };
            all.score(label, f64::from(percent) / 100.0);
        }
        if self.players.is_none() {
            all.row("median best of ten", |_, reach| {
                reach.best_of_ten().scores.median().to_string()
            });
        }
        if self.days.count > 1 {
            all.row("days within 35% of median", |group, _| {
                percent(group.result.typical_days())
            });
        }
        all.table("Depths");
        DEPTHS.into_iter().for_each(|depth| all.reached(depth));
        all.table("Content met");
        for content in Content::all() {
            all.row(content.name(), |group, reach| {
                percent(group.shown(reach).met(content))
            });
        }
        all.table("Causes");
        all.causes();

        let mut tables = all.tables;
        let columns_of = |group| -> Vec<Column> {
            let column = |(archetype, reach): (Archetype, _)| (archetype.name(), group, reach);
            Group::archetypes(group).map(column).collect()
        };
        for group in self.groups().filter(|group| group.archetypes().count() > 1) {
            let mut one = Builder {
                columns: &columns_of(group),
                tables: Vec::new(),
            };
            one.table(format!("{} by archetype", group.name));
            one.score("median", 0.5);
            one.reached(9000);
            one.reached(30_000);
            one.causes();
            tables.extend(one.tables);
        }
        tables
    }
}

impl Group {
    fn archetypes(&self) -> impl Iterator<Item = (Archetype, &Reach)> {
        self.result.tally.by_archetype()
    }
}
