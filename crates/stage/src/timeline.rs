//! A flight and its inputs, where an input that arrives late rewinds the flight.

use onecave_game::{Cave, Events, Flight, MAX_SPANS, Run};

/// How many ticks a late input can reach back.
pub const REWIND_TICKS: u32 = 12;
const REMEMBERED: usize = REWIND_TICKS as usize + 2;

/// The flight shown, which is always the one that its recorded inputs give.
pub struct Timeline {
    /// The ticks at which the button goes down and comes up, in turn.
    edges: Vec<u32>,
    /// The flight as it stood before each recent tick.
    states: [Flight; REMEMBERED],
    /// The next tick to fly. It counts on after a crash, to close the window.
    clock: u32,
    /// The greatest that `clock` has been.
    reached: u32,
    /// No input lands before this tick.
    settled: u32,
}

impl Timeline {
    pub fn new(start: Flight) -> Self {
        Self {
            edges: Vec::new(),
            states: [start; REMEMBERED],
            clock: 0,
            reached: 0,
            settled: 0,
        }
    }

    /// Takes all its inputs from a run.
    pub fn load(&mut self, run: &Run) {
        let mut tick: u32 = 0;
        self.edges.push(tick);
        for &span in &run.spans {
            tick = tick.saturating_add(span);
            self.edges.push(tick);
        }
        self.edges.truncate(self.edges.len() & !1);
    }

    pub fn clock(&self) -> u32 {
        self.clock
    }

    pub fn flight(&self) -> &Flight {
        self.before(self.clock)
    }

    /// The flight one tick ago, to draw between the two.
    pub fn previous(&self) -> &Flight {
        self.before(self.clock.saturating_sub(1))
    }

    fn before(&self, tick: u32) -> &Flight {
        &self.states[tick as usize % REMEMBERED]
    }

    /// How many times the button has come up.
    pub fn releases(&self) -> usize {
        self.edges.len() / 2
    }

    /// Whether the button is down for the next tick.
    pub fn held(&self) -> bool {
        self.edges.partition_point(|&edge| edge <= self.clock) % 2 == 1
    }

    /// Puts the button down or up from `tick` on, or as soon after it as can still be changed.
    pub fn set(&mut self, tick: u32, held: bool) {
        let is_held = self.edges.len() % 2 == 1;
        if held == is_held || (held && self.edges.len() >= MAX_SPANS) {
            return;
        }
        let tick = tick
            .max(self.settled)
            .max(self.reached.saturating_sub(REWIND_TICKS));
        // A release waits a tick after its press, so that the shortest tap still thrusts.
        self.settled = tick + u32::from(held);
        if self.edges.last() == Some(&tick) {
            self.edges.pop();
        } else {
            self.edges.push(tick);
        }
        self.clock = self.clock.min(tick);
    }

    /// Forgets inputs that have not been flown yet, releases the button, and settles the past.
    pub fn let_go(&mut self) {
        // The press that began the flight stays: a run starts with one.
        let from = self.clock.max(1);
        self.edges.retain(|&edge| edge < from);
        self.settled = from;
        self.set(from, false);
    }

    pub fn step(&mut self, cave: &mut Cave) -> Events {
        let mut flight = *self.flight();
        let events = flight.step(cave, self.held());
        self.clock += 1;
        self.reached = self.reached.max(self.clock);
        self.states[self.clock as usize % REMEMBERED] = flight;
        events
    }

    /// Whether the flight has ended too long ago for any input to save it.
    pub fn is_final(&self) -> bool {
        let flight = self.flight();
        flight.end.is_some() && flight.tick + REWIND_TICKS <= self.reached
    }

    /// The inputs flown, as a run of the flight's day.
    pub fn run(&self, cave: &Cave) -> Run {
        let flight = self.flight();
        let mut run = Run::new(cave.day());
        for (index, &edge) in self
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| **edge < flight.tick)
        {
            let next = self
                .edges
                .get(index + 1)
                .map_or(flight.tick, |&next| next.min(flight.tick));
            run.spans.push(next - edge);
        }
        run.distance = Some(flight.distance());
        run
    }
}
