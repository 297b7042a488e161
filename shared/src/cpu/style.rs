//! What a fighter's `tactics.toml` asks of the CPU.

use super::BIAS_UNIT;
use crate::{
    input::Input,
    network::{Action, ActionKind},
    player::{DECISION_TICKS, TOUCH_TICKS, View},
    rng::Rng,
    ruleset::{CpuStyle, Move},
    units::px,
};

/// How often, at each decision, it takes up another of its style's distances.
const NEW_SPACING_PERCENT: u32 = 5;
/// The pull toward that distance grows by a bias of 1 with each of these, up to the most.
const PX_PER_BIAS: i32 = 10;
const MOST_SPACING_BIAS: i32 = 12;
const FAVOURITE_BIAS: i32 = 9;
/// Caution adds a bias of 1 to guarding for each of these above 100%.
const CAUTION_PER_BIAS: i32 = 5;

#[derive(Clone, Copy, Default)]
pub struct Style {
    spacing_px: Option<i32>,
}

impl Style {
    pub fn reconsider(&mut self, view: &View, rng: &mut Rng) {
        if self.spacing_px.is_none() || rng.chance(NEW_SPACING_PERCENT) {
            self.spacing_px = Some(rng.pick(&of(view).spacing_px));
        }
    }

    /// What it adds to the logit of `action`, which comes to `kind`.
    pub fn bias(self, view: &View, action: Action, kind: ActionKind) -> i32 {
        let too_far_px = view.expected_distance() / px(1) - self.spacing_px.unwrap_or_default();
        let pull = (too_far_px / PX_PER_BIAS).clamp(-MOST_SPACING_BIAS, MOST_SPACING_BIAS);
        let is_favourite = || {
            let mut favourites = of(view).favourites.iter().map(|&index| &view.rules[index]);
            favourites.any(|attack| {
                attack.is_aerial() == view.own.is_airborne
                    && action_for(attack).kind() == action.kind()
            })
        };
        BIAS_UNIT
            * match kind {
                ActionKind::Advance | ActionKind::DashIn => pull,
                ActionKind::Retreat | ActionKind::BackDash => -pull,
                ActionKind::Block | ActionKind::BlockLow => {
                    (of(view).caution_percent - 100) / CAUTION_PER_BIAS
                }
                _ if kind.is_attack() && is_favourite() => FAVOURITE_BIAS,
                _ => 0,
            }
    }
}

/// One of the moves that its fighter always makes, if any is ready and reaches.
pub fn pattern_move<'r>(view: &View<'r>, rng: &mut Rng) -> Option<&'r Move> {
    let own = view.own;
    let is_ready = |attack: &&Move| {
        let wait_ticks =
            own.busy_ticks.max(own.attack_wait_ticks).max(own.own_cooldown_ticks(attack));
        wait_ticks < (TOUCH_TICKS + DECISION_TICKS) as i32
            && own.can_afford(attack, view.opponent)
            && view.expected_distance() <= px(attack.range_px)
    };
    let rules = view.rules;
    let mut ready = of(view).always.iter().map(|&index| &rules[index]).filter(is_ready);
    let count = ready.clone().count() as u32;
    (count > 0).then(|| ready.nth(rng.below(count) as usize))?
}

/// Whether its fighter has a pattern, and so attacks in no other way.
pub fn has_pattern(view: &View) -> bool {
    !of(view).always.is_empty()
}

pub fn action_for(attack: &Move) -> Action {
    Action::nearest(
        attack.command().map_or(Input::NONE, |command| command.without_jump().buttons(1)),
    )
}

fn of<'r>(view: &View<'r>) -> &'r CpuStyle {
    &view.rules[view.own.fighter].cpu
}
