//! Carries what the director decides to the picture, the sound and the vibrator.

use super::{
    input, now,
    speaker::{Speaker, TAIL_MS},
};
use crate::{
    Settings,
    director::Director,
    lookout::Moment,
    pad::Pad,
    sound::{Tune, vibration_ms},
};
use onecave_scene::{Effect, Frame, Options, Scene};
use web_sys::Document;

/// The scene's clock leaves out any more of a wait between two frames than this.
const LONGEST_FRAME_MS: f64 = 250.0;

pub struct Backstage {
    pub director: Director,
    pub document: Document,
    pub pad: Pad,
    pub has_gamepad: bool,
    /// Whether the last pointer to go down was a press of the button.
    pub owns_click: bool,
    pub last_frame: f64,
    scene: Scene,
    /// Whether the picture is out of date even if nothing moves.
    stale: bool,
    /// The scene's clock, which stands still when the stage does.
    seconds: f64,
    settings: Settings,
    speaker: Option<Speaker>,
    tune: Option<Tune>,
    /// When the last sound will have died away, while the speaker is awake.
    sounding_until: Option<f64>,
}

// Sound is a garnish: whatever fails in it, the flight goes on. Hence the results that are dropped.
impl Backstage {
    pub fn new(scene: Scene, document: Document) -> Self {
        Self {
            director: Director::default(),
            document,
            pad: Pad::default(),
            has_gamepad: false,
            owns_click: false,
            last_frame: 0.0,
            scene,
            stale: false,
            seconds: 0.0,
            settings: Settings::default(),
            speaker: None,
            tune: None,
            sounding_until: None,
        }
    }

    pub fn apply(&mut self, settings: Settings) {
        let Settings {
            reduced_motion,
            high_contrast,
            ..
        } = settings;
        self.scene.set_options(Options {
            reduced_motion,
            high_contrast,
        });
        self.director.reduced_motion = reduced_motion;
        (self.settings, self.stale) = (settings, true);
    }

    /// Resizing clears a canvas, so it is drawn again before the browser can show it empty.
    pub fn resize(&mut self) {
        self.scene.resize();
        self.stale = true;
        if !self.director.cut {
            self.draw();
        }
    }

    pub fn recover(&mut self) {
        self.stale = self.scene.recover().is_ok();
    }

    fn is_heard(&self) -> bool {
        let director = &self.director;
        let on_show = director.is_live() || (director.is_running() && !director.is_title());
        on_show && (self.settings.music || self.settings.effects)
    }

    /// Call it in every gesture and command that may begin a flight.
    pub fn wake_sound(&mut self) {
        if !self.is_heard() {
            return;
        }
        if self.speaker.is_none() {
            self.speaker = Speaker::new().ok();
        }
        if let Some(speaker) = &self.speaker {
            _ = speaker.wake();
            self.sounding_until = Some(now() + TAIL_MS);
        }
    }

    /// Puts the audio thread to sleep.
    pub fn silence(&mut self) {
        if let (Some(speaker), Some(tune), Some(_)) =
            (&mut self.speaker, &self.tune, self.sounding_until.take())
        {
            _ = speaker.follow(None, tune, self.settings);
            _ = speaker.sleep();
        }
    }

    fn is_moving(&self, time: f64) -> bool {
        self.director.wants_frames(time)
            || (self.director.tempo(time) > 0.0 && !self.scene.is_settled())
    }

    pub fn wants_frame(&self, time: f64) -> bool {
        let pending = self.stale || self.director.cut || !self.director.moments.is_empty();
        pending || self.is_moving(time) || self.has_gamepad || self.sounding_until.is_some()
    }

    pub fn frame(&mut self, time: f64) {
        if self.has_gamepad {
            input::poll_gamepads(self);
        }
        self.director.frame(time);
        let elapsed = (time - std::mem::replace(&mut self.last_frame, time)).min(LONGEST_FRAME_MS);
        self.seconds += elapsed * self.director.tempo(time) / 1000.0;

        if std::mem::take(&mut self.director.cut) {
            self.scene.restart();
            self.tune = self
                .director
                .take
                .as_ref()
                .map(|take| Tune::of(take.plan.day));
            self.speaker.iter_mut().for_each(Speaker::rewind);
            self.stale = true;
        }
        for moment in std::mem::take(&mut self.director.moments) {
            self.respond(moment);
        }
        if self.stale || self.is_moving(time) {
            self.draw();
        }
        self.sound(time);
    }

    fn respond(&mut self, moment: Moment) {
        if let Some(effect) = effect(moment) {
            self.scene.show(effect);
            self.stale = true;
        }
        if self.director.is_title() {
            return;
        }
        if let (Some(speaker), Some(tune), true) =
            (&mut self.speaker, &self.tune, self.settings.effects)
        {
            _ = self.sounding_until.map(|_| speaker.cue(moment, tune));
        }
        if let Some(ms) =
            vibration_ms(moment).filter(|_| self.settings.vibration && self.director.is_players())
        {
            input::vibrate(ms, self.has_gamepad);
        }
    }

    fn draw(&mut self) {
        self.stale = false;
        let Some(take) = &self.director.take else {
            return;
        };
        let (x, y) = take.position();
        self.scene.draw(&Frame {
            cave: &take.cave,
            flight: take.timeline.flight(),
            x,
            y,
            held: take.timeline.held(),
            seconds: self.seconds,
            rivals: &take.plan.ghosts,
            marks: &take.plan.marks,
            best: take.plan.best.map(|best| best.depth()),
            dials: !self.director.is_title(),
        });
    }

    fn sound(&mut self, time: f64) {
        let Some(until) = self.sounding_until else {
            return;
        };
        let heard = self.is_heard();
        if heard {
            self.sounding_until = Some(time + TAIL_MS);
        } else if time > until {
            return self.silence();
        }
        if let (Some(speaker), Some(tune), Some(take)) =
            (&mut self.speaker, &self.tune, &self.director.take)
        {
            let flying = (heard && self.director.is_running())
                .then(|| (take.timeline.flight(), take.timeline.held()));
            _ = speaker.follow(flying, tune, self.settings);
        }
    }
}

fn effect(moment: Moment) -> Option<Effect> {
    Some(match moment {
        Moment::Pickup(coin) => Effect::Pickup(coin),
        Moment::Contact(cause) => Effect::Contact(cause),
        Moment::NearMiss => Effect::NearMiss,
        Moment::Milestone => Effect::Milestone,
        Moment::PassedGhost(_) => Effect::PassedGhost,
        Moment::PassedBest => Effect::PassedBest,
        Moment::Crash(cause) => Effect::Crash(cause),
        Moment::Launch | Moment::Count(_) | Moment::Warning(_) | Moment::Loosed(_) => return None,
    })
}
