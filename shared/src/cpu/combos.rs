//! How to go on from a hit.

use crate::{
    fight::{EventKind, Fight},
    ruleset::{Move, Ruleset, Step},
};

/// No combo lasts longer.
const LONGEST_COMBO_TICKS: u32 = 600;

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

/// For each of the fighter's trials that begins with the combo so far, the step that comes next.
pub fn next_steps(rules: &Ruleset, fight: &Fight, body_index: usize) -> impl Iterator<Item = Step> {
    let victim = &fight.bodies()[1 - body_index];
    let count = if victim.is_being_comboed() { usize::from(victim.combo_taken.hits) } else { 0 };
    let hits = move || {
        let events = fight.events().since(fight.tick().saturating_sub(LONGEST_COMBO_TICKS));
        events.filter(move |event| event.kind() == EventKind::Hit && event.by() == body_index)
    };
    let trials = fight.bodies()[body_index].fighter(rules).trials.iter();
    trials.filter(move |trial| count > 0 && trial.steps.len() > count).filter_map(move |trial| {
        let so_far = hits().skip(hits().count().saturating_sub(count)).map(|hit| hit.move_index);
        so_far
            .eq(trial.steps[..count].iter().map(|step| step.move_index()))
            .then(|| trial.steps[count])
    })
}
