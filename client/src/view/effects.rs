//! Tells a hit: sparks, an impact mark, a word, a shake and a flash. These run on the frame's clock,
//! so they go on moving through hit-stop, which would otherwise look like lag.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::{math::Affine2, prelude::*};
use clash_shared::{
    fight::{Event, EventKind, Tier},
    roster::Class,
};

use super::{arena_point, floor::WALL_X};
use crate::{
    ease::{self, progress},
    paint::{Face, Picture, Rgba, Shape, TextStyle},
    theme,
};

/// Past these the oldest go.
const MAX_SPARKS: usize = 400;
const MAX_IMPACTS: usize = 16;
const IMPACT_SECONDS: f32 = 0.75;
/// White at this opacity changes the relative luminance of the night sky by far less than the 0.1
/// at which WCAG 2.3.1 counts a flash.
const FLASH_OPACITY: f32 = 0.09;
const FLASH_SECONDS: f32 = 0.09;

const CHEST: Vec2 = vec2(0.0, 56.0);

struct Spark {
    at: Vec2,
    velocity: Vec2,
    seconds_left: f32,
    width: f32,
    color: Rgba,
}

struct Impact {
    event: Event,
    color: Rgba,
    seconds: f32,
}

#[derive(Default)]
pub struct Effects {
    sparks: VecDeque<Spark>,
    impacts: VecDeque<Impact>,
}

/// 1 for the lightest hit, to 4 for a lethal one.
fn force(event: &Event) -> f32 {
    f32::from(event.tier() as u8)
}

impl Effects {
    pub fn stage(&mut self, event: &Event, color: Rgba) {
        let (at, ahead) = (arena_point(event.point), Vec2::X * event.direction() as f32);
        let dust = theme::MUTED.alpha(0.6);
        match event.kind() {
            EventKind::Hit => self.spray(
                at,
                ahead,
                2.6,
                4 + 9 * event.tier() as usize,
                380.0 + 170.0 * force(event),
                color,
            ),
            EventKind::Block => self.spray(at, -ahead, 3.0, 10, 420.0, theme::CYAN),
            EventKind::Fade => self.spray(at, ahead, TAU, 12, 200.0, color),
            EventKind::GuardBreak => self.spray(at + CHEST, ahead, TAU, 30, 620.0, theme::CYAN),
            EventKind::Overclock | EventKind::FullCharge => {
                self.spray(at + CHEST, ahead, TAU, 18, 480.0, theme::VIOLET)
            }
            EventKind::Recover => self.spray(at + CHEST, ahead, TAU, 10, 320.0, theme::TEXT),
            EventKind::WallBounce => self.spray(
                vec2(WALL_X * at.x.signum(), at.y) + CHEST,
                -at.with_y(0.0).normalize_or_zero(),
                3.0,
                22,
                640.0,
                theme::CYAN,
            ),
            EventKind::Crash => self.spray(at, Vec2::Y, 3.0, 16, 380.0, dust),
            EventKind::Jump | EventKind::Land | EventKind::Dash => {
                for side in [-1.0, 1.0] {
                    self.spray(at, vec2(side, 0.3), 0.5, 3, 240.0, dust);
                }
            }
            EventKind::Attack | EventKind::Knockout => {}
        }
        if matches!(event.kind(), EventKind::Hit | EventKind::Block) {
            self.impacts.truncate(MAX_IMPACTS - 1);
            self.impacts.push_front(Impact { event: *event, color, seconds: 0.0 });
        }
    }

    fn spray(
        &mut self,
        at: Vec2,
        toward: Vec2,
        spread: f32,
        count: usize,
        speed: f32,
        color: Rgba,
    ) {
        for _ in 0..count {
            let direction = Vec2::from_angle((fastrand::f32() - 0.5) * spread).rotate(toward);
            let velocity = direction * speed * (0.35 + fastrand::f32());
            let (seconds_left, width) = (0.2 + 0.3 * fastrand::f32(), 1.4 + 2.2 * fastrand::f32());
            self.sparks.push_front(Spark { at, velocity, seconds_left, width, color });
        }
        self.sparks.truncate(MAX_SPARKS);
    }

    pub fn advance(&mut self, elapsed: f32) {
        self.sparks.retain_mut(|spark| {
            spark.velocity = spark.velocity * (-4.5 * elapsed).exp() - Vec2::Y * 700.0 * elapsed;
            spark.at += spark.velocity * elapsed;
            spark.at.y = spark.at.y.abs();
            spark.seconds_left -= elapsed;
            spark.seconds_left > 0.0
        });
        self.impacts.retain_mut(|impact| {
            impact.seconds += elapsed;
            impact.seconds < IMPACT_SECONDS
        });
    }

    fn hits(&self) -> impl Iterator<Item = &Impact> {
        self.impacts.iter().filter(|impact| impact.event.kind() == EventKind::Hit)
    }

    /// The latest hit's shake and zoom, in the arena's space.
    pub fn camera(&self) -> Affine2 {
        let Some(Impact { event, seconds, .. }) = self.hits().next() else {
            return Affine2::IDENTITY;
        };
        let force = force(event);
        let strength = (1.0 - progress(*seconds, 0.0, 0.1 + 0.09 * force)).powi(2);
        let shake =
            vec2((seconds * 95.0).cos() * event.direction() as f32, (seconds * 71.0).sin() * 0.6);
        let (focus, zoom) = (arena_point(event.point), 1.0 + 0.008 * force * force * strength);
        let shaken_focus = focus + shake * 1.1 * force.powf(1.6) * strength;
        Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, shaken_focus - focus * zoom)
    }

    /// How white the body at `place` is from being hit.
    pub fn whiteness(&self, place: usize) -> f32 {
        let latest = self.hits().find(|hit| hit.event.target() == place);
        latest.map_or(0.0, |hit| 0.9 * (1.0 - progress(hit.seconds, 0.03, 0.15)))
    }

    pub fn draw_flash(&self, picture: &mut Picture) {
        if let Some(hit) = self.hits().next().filter(|hit| hit.seconds < FLASH_SECONDS) {
            let opacity = FLASH_OPACITY
                * (0.4 + 0.15 * force(&hit.event))
                * (1.0 - hit.seconds / FLASH_SECONDS);
            picture.draw(Shape::rect(picture.bounds()).fill(Rgba::WHITE.alpha(opacity)));
        }
    }

    pub fn draw_behind(&self, picture: &mut Picture) {
        for hit in self.hits().filter(|hit| hit.seconds < 0.35) {
            let (at, force, through) =
                (arena_point(hit.event.point), force(&hit.event), hit.seconds / 0.35);
            picture.draw(
                Shape::glow(at, 50.0 + 34.0 * force).fill(hit.color.light(0.55 * (1.0 - through))),
            );
            if force > 1.0 {
                let wave = Shape::circle(at, 52.0 * force * ease::out(through))
                    .stroke(0.5 + 2.5 * force * (1.0 - through));
                picture.draw(wave.fill(Rgba::WHITE.light(0.7 * (1.0 - through))));
            }
        }
        for spark in &self.sparks {
            let width = spark.width * (spark.seconds_left * 6.0).min(1.0);
            let streak = Shape::limb(spark.at, spark.at - spark.velocity * 0.035, width / 2.0, 0.2);
            picture.draw(streak.fill_x(spark.color.mix(Rgba::WHITE, 0.5), spark.color));
        }
    }

    /// `scale` is how large the arena is drawn: lettering stays readable when that is small.
    pub fn draw_in_front(&self, picture: &mut Picture, scale: f32) {
        for impact in self.impacts.iter().rev() {
            impact.draw_mark(picture);
        }
        for hit in self.hits().take(2) {
            hit.draw_lettering(picture, (0.62 / scale).max(1.0));
        }
    }
}

impl Impact {
    /// A star for a punch, a ring for a kick, and a crack for anything heavier.
    fn draw_mark(&self, picture: &mut Picture) {
        let (at, force) = (arena_point(self.event.point), force(&self.event));
        let through = progress(self.seconds, 0.0, 0.13 + 0.04 * force);
        if through == 1.0 {
            return;
        }
        let (size, left) =
            ((17.0 + 9.0 * force) * (0.65 + 0.35 * ease::out(through * 2.0)), 1.0 - through);
        let mut dice = fastrand::Rng::with_seed(self.event.tick.into());
        let mut blaze = |shape: Shape, color: Rgba| {
            picture.draw(shape.grown(2.0 * left).fill(color));
            picture.draw(shape.fill(Rgba::WHITE));
        };
        match self.event.attack().class {
            _ if self.event.kind() == EventKind::Block => {
                let back = Vec2::X * -self.event.direction() as f32;
                blaze(Shape::arc(at - back * 22.0, size, back, 2.2, 7.0 * left), theme::BLUE);
            }
            Class::Punch => {
                for ray in 0..8 {
                    let direction = Vec2::from_angle((ray as f32 + dice.f32() * 0.5) / 8.0 * TAU);
                    let (tip, waist) = (
                        direction * size * if ray % 2 == 0 { 1.0 } else { 0.6 },
                        direction.perp() * 3.6 * left,
                    );
                    blaze(
                        Shape::quad([
                            at + tip * through,
                            at + tip * 0.3 + waist,
                            at + tip,
                            at + tip * 0.3 - waist,
                        ]),
                        self.color,
                    );
                }
            }
            Class::Kick => {
                blaze(Shape::circle(at, size * 0.85).stroke(0.4 + 6.0 * left), self.color)
            }
            Class::Special | Class::Other => {
                for branch in 0..7 {
                    let (mut point, heading) = (at, (branch as f32 + dice.f32()) / 7.0 * TAU);
                    for width in [3.2, 2.1, 1.0] {
                        let next = point
                            + Vec2::from_angle(heading + (dice.f32() - 0.5) * 1.3) * size * 0.48;
                        blaze(
                            Shape::limb(point, next, width * left, (width - 1.0) * left),
                            self.color,
                        );
                        point = next;
                    }
                }
            }
        }
    }

    fn draw_lettering(&self, picture: &mut Picture, enlargement: f32) {
        let (word, low) = match self.event.tier() {
            Tier::Light => ("", theme::AMBER),
            Tier::Solid => ("KRAK", theme::AMBER),
            Tier::Crushing => ("BOOM", theme::PINK),
            Tier::Lethal => ("K.O.", theme::PINK),
        };
        let (side, force) = (self.event.direction() as f32, force(&self.event));
        let pop = 1.0 + 0.6 * (1.0 - ease::out(self.seconds / 0.12));
        let at = arena_point(self.event.point)
            + Vec2::Y * (56.0 + 26.0 * ease::out(self.seconds / IMPACT_SECONDS));
        let lettering = |size| {
            TextStyle::new(Face::Cartoon, size, Rgba::WHITE)
                .tracked(0.04)
                .outlined(0.09, theme::NIGHT)
        };
        let mut write = |text: &str, offset: Vec2, tilt: f32, style: TextStyle| {
            let place = (at + offset * enlargement).clamp(vec2(-420.0, 0.0), vec2(420.0, 400.0));
            let upright = Affine2::from_scale_angle_translation(
                vec2(1.0, -1.0) * pop * enlargement,
                tilt,
                place,
            );
            picture.faded(
                progress(self.seconds, IMPACT_SECONDS, IMPACT_SECONDS - 0.2),
                |picture| {
                    picture.within(upright, |picture| picture.text(text, Vec2::ZERO, style));
                },
            );
        };
        write(
            word,
            vec2(-16.0 * side, 22.0),
            0.16 * side,
            lettering(14.0 + 15.0 * force).fading_down_to(low),
        );
        write(
            &self.event.damage.to_string(),
            vec2(58.0 * side, -12.0),
            -0.1 * side,
            lettering(22.0).fading_down_to(theme::GOLD),
        );
    }
}
