//! What is different for a hero on the roof: running, facing, and a view that follows.

use super::VIEW_HALF_WIDTH_PX;
use crate::{
    fight::{Fight, State},
    units::px,
};

/// Faster than the fastest enemy at the top of the ramp.
const RUN_PX_PER_S: i32 = 640;
/// A held direction is a walk at first, and a run by the second of these.
const RUN_TICKS: [i32; 2] = [22, 44];
/// A hero can stray this far before the view moves.
const VIEW_SLACK: i32 = px(50);
const VIEW_CHASE_PERCENT: i32 = 7;
/// Neither of two heroes can leave the view.
const TETHER: i32 = px(VIEW_HALF_WIDTH_PX - 30);

impl Fight {
    pub(in crate::fight) fn steer_heroes(&mut self) {
        let players = self.players();
        for (hero, run_ticks) in self.bodies[..players].iter_mut().zip(&mut self.roof.run_ticks) {
            let direction = hero.held().direction();
            let is_moving =
                matches!(hero.state(), State::Free | State::Dashing) && !hero.is_crouching();
            let ticks = match i32::from(*run_ticks) * direction {
                _ if hero.state() == State::Dashing => RUN_TICKS[1],
                ticks if is_moving && ticks >= 0 => {
                    (ticks + i32::from(!hero.is_airborne())).min(RUN_TICKS[1])
                }
                _ => 0,
            };
            *run_ticks = (ticks * direction) as i8;
            let (walk, [from, until]) = (hero.fighter().data().walk_px_per_s, RUN_TICKS);
            hero.pace_px_per_s =
                (walk + (RUN_PX_PER_S - walk) * (ticks - from).max(0) / (until - from)) as i16;
            // With enemies on both sides, the held direction says which to face.
            if direction != 0 {
                hero.opponent_side = direction as i8;
            }
        }
    }

    pub(super) fn follow_heroes(&mut self) {
        let standing =
            || self.heroes().iter().filter(|hero| hero.hp > 0).map(|hero| hero.position.x);
        let Some((left, right)) = standing().min().zip(standing().max()) else { return };
        let (offset, limit) =
            ((left + right) / 2 - self.roof.view_x, self.settings.wall_x - px(VIEW_HALF_WIDTH_PX));
        let chase = (offset - offset.clamp(-VIEW_SLACK, VIEW_SLACK)) / 100 * VIEW_CHASE_PERCENT;
        let view_x = (self.roof.view_x + chase).clamp(-limit, limit);
        self.roof.view_x = view_x;
        let players = self.players();
        for hero in self.bodies[..players].iter_mut().filter(|hero| hero.hp > 0) {
            hero.position.x = hero.position.x.clamp(view_x - TETHER, view_x + TETHER);
        }
    }
}
