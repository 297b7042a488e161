//! How to go on from a hit.

use crate::{
    fight::Fight,
    ruleset::{Move, Ruleset},
};

/// The move that a body should cancel into on the coming tick: its finisher if it can, and otherwise the
/// first that its move lists and that does damage for no mana.
pub fn usual_cancel<'r>(rules: &'r Ruleset, fight: &Fight, body_index: usize) -> Option<&'r Move> {
    let body = &fight.bodies()[body_index];
    let listed = body.current_move(rules)?.cancels.0.iter().map(|(_, cancel)| &rules[cancel.into]);
    let mut usable = listed.filter(|next| {
        body.can_cancel_into(rules, next)
            && fight.can_use(body_index, next)
            && body.own_cooldown_ticks(next) == 0
    });
    let finisher = usable.clone().find(|next| next.finisher.is_some());
    finisher.or_else(|| usable.find(|next| next.on_hit.damage > 0 && next.mana_cost == 0))
}
