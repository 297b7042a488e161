//! What is different for a hero on the roof: running, facing, and a view that follows.

use super::VIEW_HALF_WIDTH_PX;
use crate::{
    fight::{Fight, State},
    ruleset::Ruleset,
    units::px,
};

impl Fight {
    pub(in crate::fight) fn steer_heroes(&mut self, rules: &Ruleset) {
        let (players, tuning) = (self.players(), &rules.rooftop.heroes);
        let full_run_ticks = tuning.walk_ticks + tuning.speed_up_ticks;
        for (hero, run_ticks) in self.bodies[..players].iter_mut().zip(&mut self.roof.run_ticks) {
            let direction = hero.held().direction();
            let is_moving =
                matches!(hero.state(), State::Free | State::Dashing) && !hero.is_crouching();
            let ticks = match i32::from(*run_ticks) * direction {
                _ if hero.state() == State::Dashing => full_run_ticks,
                ticks if is_moving && ticks >= 0 => {
                    (ticks + i32::from(!hero.is_airborne())).min(full_run_ticks)
                }
                _ => 0,
            };
            *run_ticks = (ticks * direction) as i8;
            let (walk, running_ticks) =
                (hero.fighter(rules).walk_px_per_s, (ticks - tuning.walk_ticks).max(0));
            hero.pace_px_per_s = (walk
                + (tuning.run_px_per_s - walk) * running_ticks / tuning.speed_up_ticks)
                as i16;
            // With enemies on both sides, the held direction says which to face.
            if direction != 0 {
                hero.opponent_side = direction as i8;
            }
        }
    }

    pub(super) fn follow_heroes(&mut self, rules: &Ruleset) {
        let standing =
            || self.heroes().iter().filter(|hero| hero.hp > 0).map(|hero| hero.position.x);
        let Some((left, right)) = standing().min().zip(standing().max()) else { return };
        let (offset, limit) =
            ((left + right) / 2 - self.roof.view_x, self.settings.wall_x - px(VIEW_HALF_WIDTH_PX));
        let (tuning, slack) = (&rules.rooftop.roof, px(rules.rooftop.roof.view_slack_px));
        let chase = (offset - offset.clamp(-slack, slack)) / 100 * tuning.view_chase_percent;
        let view_x = (self.roof.view_x + chase).clamp(-limit, limit);
        self.roof.view_x = view_x;
        // Neither of two heroes can leave the view.
        let (players, tether) =
            (self.players(), px(VIEW_HALF_WIDTH_PX - rules.rooftop.heroes.view_margin_px));
        for hero in self.bodies[..players].iter_mut().filter(|hero| hero.hp > 0) {
            hero.position.x = hero.position.x.clamp(view_x - tether, view_x + tether);
        }
    }
}
