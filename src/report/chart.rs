//! Survival curves: the share of flights still going at each depth, with the gates marked.

use super::Report;
use onecave_game::{Rules, UNITS_PER_POINT};
use std::fmt::{Result, Write};

/// The plot's place in the picture, whose size is in the page.
const LEFT: f64 = 60.0;
const WIDTH: f64 = 1000.0;
const TOP: f64 = 130.0;
const HEIGHT: f64 = 340.0;
/// Depth runs on a logarithmic scale between these, so that novices and experts both show.
const SPAN: (f64, f64) = (1000.0, 128_000.0);

fn x(depth: f64) -> f64 {
    LEFT + WIDTH * (depth / SPAN.0).ln() / (SPAN.1 / SPAN.0).ln()
}

fn y(share: f64) -> f64 {
    TOP + HEIGHT * (1.0 - share)
}

impl Report {
    /// Writes the chart's SVG elements.
    pub(super) fn chart(&self, rules: &Rules, svg: &mut String) -> Result {
        let (right, bottom) = (LEFT + WIDTH, y(0.0));
        for percent in [0, 25, 50, 75, 100] {
            let y = y(f64::from(percent) / 100.0);
            write!(svg, r#"<path class="grid" d="M{LEFT} {y}H{right}"/>"#)?;
            write!(
                svg,
                r#"<text class="share" x="{}" y="{y}">{percent}%</text>"#,
                LEFT - 8.0
            )?;
        }
        for depth in (0..8).map(|doublings| 1000 << doublings) {
            let (x, score) = (x(depth.into()), depth / UNITS_PER_POINT);
            write!(
                svg,
                r#"<text class="depth" x="{x:.1}" y="{}">{depth}</text>"#,
                bottom + 22.0
            )?;
            write!(
                svg,
                r#"<text class="depth faint" x="{x:.1}" y="{}">score {score}</text>"#,
                bottom + 40.0
            )?;
        }
        let gates = [
            ("stalactites", rules.stalactites.gate),
            ("chicanes", rules.chicanes.gate),
            ("mines", rules.mines.gate),
            ("cannons", rules.cannons.gate),
            ("falling stalactites", rules.falling.gate),
            ("deep run", rules.deep.gate),
            ("apex mines", rules.apex_mines.gate),
        ];
        for (name, depth) in gates
            .into_iter()
            .filter(|(_, depth)| (SPAN.0..SPAN.1).contains(depth))
        {
            let x = x(depth);
            write!(svg, r#"<path class="gate" d="M{x:.1} {TOP}V{bottom}"/>"#)?;
            write!(
                svg,
                r#"<text transform="translate({x:.1} {}) rotate(-55)">{name}</text>"#,
                TOP - 8.0
            )?;
        }
        for group in self.groups() {
            write!(svg, r#"<polyline class="{}" points=""#, group.name)?;
            for step in 0..=250 {
                let depth = SPAN.0 * (SPAN.1 / SPAN.0).powf(f64::from(step) / 250.0);
                write!(
                    svg,
                    "{:.1},{:.1} ",
                    x(depth),
                    y(group.shown(&group.overall).reached(depth as u32))
                )?;
            }
            svg.push_str(r#""/>"#);
        }
        Ok(())
    }
}
