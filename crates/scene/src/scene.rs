//! The canvas on the page, and the order in which a frame is drawn.

use crate::album::Album;
use crate::canvas::Canvas;
use crate::effects::Effects;
use crate::layout::Layout;
use crate::objects::Objects;
use crate::responses::respond;
use crate::scenery::Scenery;
use crate::ship::Ship;
use crate::{Effect, Frame, Options, jambs, markers, powers};
use onecave_art::{Colour, Palette, Pen, unit};
use onecave_game::{Cause, Day, SHIP_LEFT, VIEW_WIDTH, Walls, clamp, sin};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

const SHAKE_SECONDS: f64 = 0.35;
const MOOD_SECONDS: f64 = 0.6;

/// One frame, with all that is needed to place things in it.
pub struct Shot<'a> {
    pub frame: &'a Frame<'a>,
    pub layout: &'a Layout,
    pub palette: &'a Palette,
    pub options: Options,
    /// The depth at the view's left edge.
    pub left: f64,
    /// The same in pixels, a whole number so that tiles are copied and not resampled.
    pub scroll: f64,
    /// The scene's own clock, in seconds.
    pub time: f64,
    /// How many flights were shown before this one.
    pub flights: u32,
}

impl Shot<'_> {
    /// The pixel at a depth and a height.
    pub fn pixel(&self, x: f64, y: f64) -> (f64, f64) {
        let Layout {
            left, top, scale, ..
        } = *self.layout;
        (left + x * scale - self.scroll, top + y * scale)
    }

    /// A pen that draws in depths and heights.
    pub fn pen<'c>(&self, screen: &'c mut Canvas) -> Pen<'c> {
        let (mut pen, (x, y)) = (Pen::new(screen), self.pixel(0., 0.));
        pen.place(x, y, self.layout.scale);
        pen
    }

    /// Whether anything within `reach` of a depth is in view.
    pub fn sees(&self, depth: f64, reach: f64) -> bool {
        depth + reach > self.left && depth - reach < self.left + VIEW_WIDTH
    }

    /// The walls as this flight has them.
    pub fn walls(&self, depth: f64) -> Walls {
        self.frame
            .cave
            .walls(depth)
            .widened(self.frame.flight.widening())
    }
}

/// A canvas that fills an element and shows a flight.
pub struct Scene {
    host: HtmlElement,
    screen: Canvas,
    layout: Layout,
    options: Options,
    /// What the tiles and pictures were painted for.
    prepared: Option<(Day, Layout, Options)>,
    scenery: Scenery,
    objects: Objects,
    album: Album,
    flight: Performance,
    flights: u32,
    /// The last frame's clock.
    seconds: f64,
}

/// What lasts for one flight.
#[derive(Default)]
struct Performance {
    time: f64,
    ship: Ship,
    effects: Effects,
    pending: Vec<Effect>,
    shaken_until: f64,
    crashed: Option<Cause>,
}

impl Scene {
    /// Adds a canvas to `host`, which must be positioned. To turn the view, turn the host with CSS.
    pub fn new(host: &HtmlElement) -> Result<Self, JsValue> {
        let screen = Canvas::new(true)?;
        screen
            .element
            .style()
            .set_css_text("position:absolute;left:0;top:0;width:100%;height:100%");
        screen.element.set_attribute("aria-hidden", "true")?;
        host.append_child(&screen.element)?;
        let mut scene = Self {
            host: host.clone(),
            screen,
            layout: Layout::default(),
            options: Options::default(),
            prepared: None,
            scenery: Scenery::new()?,
            objects: Objects::default(),
            album: Album::default(),
            flight: Performance::default(),
            flights: 0,
            seconds: 0.,
        };
        scene.resize();
        Ok(scene)
    }

    /// Measures the host and the pixel ratio again, for the next frame.
    pub fn resize(&mut self) {
        let ratio = web_sys::window().map_or(1., |window| window.device_pixel_ratio());
        self.layout = Layout::new(
            self.host.client_width().into(),
            self.host.client_height().into(),
            ratio,
        );
    }

    /// Has everything painted again on new canvases, after the browser has discarded the old.
    pub fn recover(&mut self) -> Result<(), JsValue> {
        (self.prepared, self.album) = (None, Album::default());
        self.scenery = Scenery::new()?;
        Ok(())
    }

    /// Changes how the next frames are drawn.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Forgets the last flight's ribbon and effects.
    pub fn restart(&mut self) {
        self.flight = Performance::default();
        self.flights += 1;
    }

    /// Starts an effect in the next frame.
    pub fn show(&mut self, effect: Effect) {
        self.flight.pending.push(effect);
    }

    /// Whether every effect has played out, so that a flight that has ended needs no more frames.
    pub fn is_settled(&self) -> bool {
        self.flight.pending.is_empty() && self.flight.effects.is_empty()
    }

    /// Draws a frame.
    pub fn draw(&mut self, frame: &Frame) {
        let (day, layout, options) = (frame.cave.day(), self.layout, self.options);
        let palette = if options.high_contrast {
            Palette::high_contrast()
        } else {
            Palette::for_day(day)
        };
        if self.prepared.replace((day, layout, options)) != Some((day, layout, options)) {
            jambs::outside(&mut self.screen, &layout, palette);
            self.scenery.prepare(&layout, palette);
            self.album.forget();
            self.objects = Objects::default();
        }

        let elapsed = clamp(frame.seconds - self.seconds, 0., 0.25);
        self.seconds = frame.seconds;
        let time = self.flight.time + elapsed;
        let unrest = if options.reduced_motion {
            0.
        } else {
            unit((self.flight.shaken_until - time) / SHAKE_SECONDS)
        };
        // The shake only ever draws back, so that it shows no more of what is ahead.
        let shake = 5. * unrest * unrest * (1. + sin(time * 70.));
        let scroll = ((frame.x - SHIP_LEFT - shake) * layout.scale).floor();
        let shot = Shot {
            frame,
            layout: &layout,
            palette,
            options,
            left: scroll / layout.scale,
            scroll,
            time,
            flights: self.flights,
        };
        self.objects.follow(&shot);
        self.flight.advance(&shot, elapsed, &self.objects);
        self.paint(&shot);
    }

    fn paint(&mut self, shot: &Shot) {
        let Self {
            screen,
            scenery,
            objects,
            album,
            flight,
            ..
        } = self;
        scenery.air(screen, shot);
        markers::tape(screen, shot, album);
        let mut pen = shot.pen(screen);
        powers::old_walls(&mut pen, shot);
        flight.ship.ribbon(&mut pen, shot);
        // Under the hazards, so that no celebration hides one.
        flight.effects.draw(&mut pen, shot);
        objects.hazards(screen, shot, album, flight.crashed);
        scenery.rock(screen, shot);
        objects.coins(screen, shot, album);
        markers::ghosts(screen, shot, album);
        markers::best(screen, shot, album);

        markers::marks(screen, shot, album);
        if flight.crashed == Some(Cause::Wall) {
            struck_wall(&mut shot.pen(screen), shot);
        }

        let flying = shot.frame.flight.end.is_none();
        if flying {
            powers::auras(screen, shot, album);
        }
        flight.ship.draw(screen, shot, album);
        if flying && shot.frame.dials {
            powers::dials(screen, shot, album);
        }
        jambs::inside(screen, shot, album);
    }
}

impl Performance {
    fn advance(&mut self, shot: &Shot, elapsed: f64, objects: &Objects) {
        self.time = shot.time;
        self.ship.follow(shot.frame, elapsed);
        self.effects.expire(shot.time);
        for &effect in &self.pending {
            let face = respond(effect, &mut self.effects, shot, objects.known());
            if let Effect::Crash(cause) = effect {
                self.crashed = Some(cause);
            }
            if matches!(effect, Effect::Crash(_) | Effect::Contact(_)) {
                self.shaken_until = shot.time + SHAKE_SECONDS;
            }
            self.ship.feel(
                face,
                if self.crashed.is_some() {
                    f64::MAX
                } else {
                    shot.time + MOOD_SECONDS
                },
            );
        }
        self.pending.clear();
    }
}

/// Reddens the wall where the ship hit it.
fn struck_wall(pen: &mut Pen, shot: &Shot) {
    let Frame { x, y, .. } = *shot.frame;
    let roof = y < shot.walls(x).middle();
    for step in -8..=8 {
        let depth = x + f64::from(step) * 9.;
        let walls = shot.walls(depth);
        pen.to(
            depth,
            if roof {
                walls.top - 3.
            } else {
                walls.bottom + 3.
            },
        );
    }
    pen.stroke(Colour::DANGER, 8.);
}
