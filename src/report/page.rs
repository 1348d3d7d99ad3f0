//! The report as one HTML file that needs nothing else. No text in it comes from a user.

use super::Report;
use onecave_art::Map;
use onecave_game::{Cave, Rules, VIEW_AHEAD};
use std::fmt::{Result, Write};

/// The map stops here, where it is still large enough to read.
const DEEPEST_MAP: f64 = 48_000.0;

impl Report {
    pub fn page(&self) -> String {
        let rules = self.rules.unwrap_or(*Rules::for_day(self.days.first));
        let part = |write: &dyn Fn(&mut String) -> Result| {
            let mut html = String::new();
            write(&mut html).expect("writing to a String cannot fail");
            html
        };
        let legend = |html: &mut String| {
            self.groups()
                .try_for_each(|group| write!(html, "<li class={0}>{0}</li>", group.name))
        };
        include_str!("page.html")
            .replace("{{days}}", &self.days.to_string())
            .replace("{{first}}", &self.days.first.to_string())
            .replace("{{caption}}", self.caption())
            .replace("{{legend}}", &part(&legend))
            .replace("{{chart}}", &part(&|html| self.chart(&rules, html)))
            .replace("{{tables}}", &part(&|html| self.html_tables(html)))
            .replace("{{maps}}", &part(&|html| self.maps(&rules, html)))
    }

    fn html_tables(&self, html: &mut String) -> Result {
        for table in self.tables() {
            html.push_str("<table>");
            for (index, row) in table.iter().enumerate() {
                let tag = if index == 0 { "th" } else { "td" };
                write!(html, "<tr><th>{}</th>", row[0])?;
                row[1..]
                    .iter()
                    .try_for_each(|cell| write!(html, "<{tag}>{cell}</{tag}>"))?;
                html.push_str("</tr>");
            }
            html.push_str("</table>\n");
        }
        Ok(())
    }

    fn maps(&self, rules: &Rules, html: &mut String) -> Result {
        let cave = Cave::with_rules(self.days.first, rules);
        for group in self.groups() {
            let marks = &group.result.ends;
            let deepest = marks.iter().fold(0.0, |deepest, mark| mark.0.max(deepest));
            let map = Map {
                marks,
                ..Map::new(&cave, 0.0, DEEPEST_MAP.min(deepest + VIEW_AHEAD))
            };
            // As an image of its own, so that the ids in one map cannot meet those in another.
            let image = onecave_art::svg(&map)
                .replace('%', "%25")
                .replace('#', "%23")
                .replace('"', "'");
            let (name, count) = (group.name, marks.len());
            write!(html, "<h3>{name}, {count} runs")?;
            let beyond = marks.iter().filter(|mark| mark.0 > DEEPEST_MAP).count();
            if beyond > 0 {
                write!(html, ", of which {beyond} went beyond the map")?;
            }
            html.push_str("</h3>");
            writeln!(
                html,
                r#"<img alt="Where the runs ended: {name}" src="data:image/svg+xml,{image}">"#
            )?;
        }
        Ok(())
    }
}
