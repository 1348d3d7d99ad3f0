//! What an operator can watch, in Prometheus's format.

use crate::intake::{Receipt, Verdict};
use crate::problem::Result;
use prometheus_client::encoding::{EncodeLabelSet, text::encode};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::registry::{Metric, Registry};
use std::time::Duration;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Answered {
    kind: &'static str,
    status: u16,
}

type Label = [(&'static str, &'static str); 1];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Answered, Counter>,
    request_seconds: Family<Label, Histogram>,
    runs: Family<Label, Counter>,
    commit_seconds: Histogram,
    held_runs: Gauge,
    board_days: Gauge,
    board_entries: Gauge,
    pub cards_drawn: Counter,
    pub connections: Gauge,
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.000_25, 4.0, 8))
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("onecave");
        let r = &mut registry;
        let timings: Family<Label, Histogram> = Family::new_with_constructor(seconds);
        Self {
            requests: add(r, "requests", "Requests answered", Family::default()),
            request_seconds: add(r, "request_seconds", "Time to answer a request", timings),
            runs: add(
                r,
                "runs",
                "Replayed runs, by what became of them",
                Family::default(),
            ),
            commit_seconds: add(
                r,
                "commit_seconds",
                "Time to store a batch of runs",
                seconds(),
            ),
            held_runs: add(
                r,
                "held_runs",
                "Runs that wait for approval, from all servers",
                Gauge::default(),
            ),
            board_days: add(
                r,
                "board_days",
                "Days whose boards are in memory",
                Gauge::default(),
            ),
            board_entries: add(
                r,
                "board_entries",
                "Entries of the boards in memory",
                Gauge::default(),
            ),
            cards_drawn: add(
                r,
                "cards_drawn",
                "Cards that were not in the cache",
                Counter::default(),
            ),
            connections: add(r, "connections", "Open connections", Gauge::default()),
            registry,
        }
    }

    pub fn count_request(&self, kind: &'static str, status: u16, took: Duration) {
        self.requests
            .get_or_create(&Answered { kind, status })
            .inc();
        self.request_seconds
            .get_or_create(&[("kind", kind)])
            .observe(took.as_secs_f64());
    }

    pub fn count_batch(&self, took: Duration, receipts: &[Result<Receipt>]) {
        self.commit_seconds.observe(took.as_secs_f64());
        for receipt in receipts {
            let outcome = match receipt.as_ref().map(|receipt| receipt.verdict) {
                Ok(Verdict::Improved) => "improved",
                Ok(Verdict::NewlyHeld) => "held",
                Ok(Verdict::StillHeld | Verdict::Unchanged) => "unchanged",
                Err(_) => "refused",
            };
            self.runs.get_or_create(&[("outcome", outcome)]).inc();
        }
    }

    pub fn gauge(&self, (days, entries): (usize, usize), held_runs: i64) {
        self.board_days.set(days as i64);
        self.board_entries.set(entries as i64);
        self.held_runs.set(held_runs);
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a string cannot fail");
        text
    }
}
