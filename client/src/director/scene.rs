//! The moment that is on screen: the live fight or a replay of it, somewhere between two ticks.

use std::sync::Arc;

use bevy::prelude::*;
use clash_shared::{
    fight::{Body, Fight},
    ruleset::{Fighter, Move, Ruleset, look::Effect},
    units::{Point, Rect, TICKS_PER_SECOND, px},
};

/// A body that moved farther than this in a tick was teleported, so its position is not blended.
const FARTHEST_STRIDE: i32 = px(60);

#[derive(Resource, Clone)]
pub struct Scene {
    pub rules: Arc<Ruleset>,
    pub fight: Fight,
    before: Fight,
    /// How much of the last tick has yet to be shown, from 0 to 1.
    lag_ticks: f32,
    /// The length of this frame in the scene's own time, in seconds: zero while paused.
    pub elapsed: f32,
    /// The scene's own time, for idle animation.
    pub seconds: f32,
    /// Below 1 in slow motion.
    pub speed: f32,
    /// Ticks before this one are final.
    pub confirmed_ticks: u32,
    /// In this frame the scene jumped to this tick, without playing up to it.
    pub cut_to: Option<u32>,
    /// This is the FINISH replay.
    pub is_replayed: bool,
}

/// A body between two ticks.
#[derive(Clone, Copy, Deref)]
pub struct ShownBody<'a> {
    #[deref]
    pub body: Body,
    pub rules: &'a Ruleset,
    pub fighter: &'a Fighter,
    /// The move that it is making.
    pub attack: Option<&'a Move>,
    /// Its `state_ticks`, with the fraction.
    pub ticks: f32,
}

impl<'a> ShownBody<'a> {
    /// How full its charge is, from 0 to 1.
    pub fn charge_share(&self) -> f32 {
        self.active_move.charge_ticks() as f32 / self.rules.tuning.charge.full_ticks as f32
    }

    /// Its move, if that has an effect, with the effect and the hitbox that it fills.
    pub fn effect(&self) -> Option<(&'a Move, Effect, Rect)> {
        let attack = self.attack?;
        Some((attack, self.rules.animation(attack.index).effect?, attack.hitboxes.first()?))
    }
}

impl Scene {
    pub fn of(rules: &Arc<Ruleset>, fight: &Fight) -> Self {
        Self {
            rules: rules.clone(),
            fight: *fight,
            before: *fight,
            lag_ticks: 0.0,
            elapsed: 0.0,
            seconds: 0.0,
            speed: 1.0,
            confirmed_ticks: fight.tick(),
            cut_to: Some(fight.tick()),
            is_replayed: false,
        }
    }

    /// Moves on by a frame. What is shown advances by exactly the time that passed, however many
    /// whole ticks that was, and so moves evenly at any refresh rate.
    pub fn advance(&mut self, fight: &Fight, before: Option<&Fight>, elapsed: f32) {
        let ticks_run = (i64::from(fight.tick()) - i64::from(self.fight.tick())) as f32;
        let lag_ticks = self.lag_ticks + ticks_run - elapsed * TICKS_PER_SECOND as f32;
        self.lag_ticks = if self.cut_to.is_some() || self.speed == 0.0 {
            0.0
        } else {
            lag_ticks.clamp(0.0, 1.0)
        };
        (self.fight, self.before) = (*fight, *before.unwrap_or(fight));
        self.elapsed = elapsed;
        self.seconds = (self.seconds + elapsed) % 3600.0;
    }

    /// The middle of the floor that is in view, in arena pixels.
    pub fn view(&self) -> Vec2 {
        let [now, before] = [&self.fight, &self.before]
            .map(|fight| fight.roof().map_or(0, |roof| roof.view_x) as f32);
        let lag = if self.fight.hit_stop_ticks() > 0 { 0.0 } else { self.lag_ticks };
        Vec2::X * now.lerp(before, lag) / px(1) as f32
    }

    pub fn bodies(&self) -> impl Iterator<Item = ShownBody<'_>> {
        (0..self.fight.bodies().len()).map(|place| self.body(place))
    }

    pub fn body(&self, place: usize) -> ShownBody<'_> {
        let mut body = self.fight.bodies()[place];
        // A hit's first frame shows the contact itself.
        let lag = if self.fight.hit_stop_ticks() > 0 { 0.0 } else { self.lag_ticks };
        let before = self.before.bodies().get(place).unwrap_or(&self.fight.bodies()[place]);
        let blend = |point: &mut Point, from: Point| {
            let (x, y) = (from.x - point.x, from.y - point.y);
            if x.abs().max(y.abs()) < FARTHEST_STRIDE {
                point.x += (x as f32 * lag) as i32;
                point.y += (y as f32 * lag) as i32;
            }
        };
        blend(&mut body.position, before.position);
        body.blend_projectiles(before, blend);
        if before.is_ragdoll() {
            let points = body.ragdoll.points.iter_mut().zip(before.ragdoll.points);
            points.for_each(|(point, from)| blend(point, from));
        }
        let went_on = before.state() == body.state() && before.state_ticks < body.state_ticks;
        let rules = &*self.rules;
        ShownBody {
            body,
            rules,
            fighter: body.fighter(rules),
            attack: body.current_move(rules),
            ticks: body.state_ticks as f32 - if went_on { lag } else { 0.0 },
        }
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::{input::Input, units::PIXEL};

    use super::*;
    use crate::play::{History, Metronome, training_fight};

    #[test]
    fn a_walk_covers_the_same_distance_in_every_frame_at_any_refresh_rate() {
        for hertz in [60.0, 75.0, 120.0, 144.0, 240.0] {
            let (rules, mut fight) = training_fight(["knight", "mage"], 480);
            let (mut history, mut metronome) = (History::default(), Metronome::default());
            let mut scene = Scene { cut_to: None, ..Scene::of(rules, &fight) };
            let mut frame = || {
                for _ in 0..metronome.ticks_in(1.0 / hertz) {
                    history.record(&fight);
                    fight.step(rules, [Input::RIGHT, Input::NONE]);
                }
                scene.advance(&fight, history.get(fight.tick().wrapping_sub(1)), 1.0 / hertz);
                scene.body(0).position.x as f32 / PIXEL as f32
            };
            let places: Vec<_> = (0..hertz as usize).map(|_| frame()).skip(10).collect();
            for pair in places.windows(2) {
                assert!((pair[1] - pair[0] - 300.0 / hertz).abs() < 0.01, "{pair:?} at {hertz} Hz");
            }
        }
    }
}
