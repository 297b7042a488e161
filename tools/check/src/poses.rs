//! Finds the moves whose contact pose does not end where their hitbox does.

use std::sync::Arc;

use clash_shared::{
    fight::{EventKind, MAX_HP, MAX_MANA, Setup},
    input::Input,
    rng::Rng,
    ruleset::{Fighter, Move, Ruleset, look::Animation},
    units::{PIXEL, px},
};

use clash_skeleton::Pose;

use super::{Found, Kind, recording::Recording};
use crate::attempts::{ATTEMPT_TICKS, random_attempt};

/// How far short of its hitbox a blow may be drawn, and how far past it. A body is drawn narrower than its hurtbox.
const SHORT_PX: f32 = 8.0;
const PAST_PX: f32 = 20.0;
const ABOVE_OR_BELOW_PX: f32 = 6.0;
const TRIES: usize = 4000;

pub fn search(rules: &Arc<Ruleset>, fighter: &Fighter) -> Vec<Found> {
    let check = |attack: &Move| {
        let animation = rules.animation(attack.index);
        let hitbox = attack.hitboxes.first().filter(|_| !animation.fills_hitbox())?;
        let [right, bottom, top] =
            [hitbox.right, hitbox.bottom, hitbox.top].map(|edge| (edge / PIXEL) as f32);
        let [x, y] = tip(fighter, animation);
        let reaches = (right - SHORT_PX..=right + PAST_PX).contains(&x)
            && (bottom - ABOVE_OR_BELOW_PX..=top + ABOVE_OR_BELOW_PX).contains(&y);
        (!reaches).then(|| Found {
            kind: Kind::PoseMissesHitbox,
            move_id: attack.id,
            field: "hitboxes.0.range_px",
            description: format!("A pose misses its hitbox: the `contact` of {} ends at [{x:.0}, {y:.0}], and the box at x = {right}, from y = {bottom} to {top}.", attack.name),
            replay: performance(rules, fighter, attack).into_replay(),
        })
    };
    fighter.moves.iter().filter_map(check).collect()
}

/// Where the part that strikes ends in the contact pose, in pixels from the feet.
fn tip(fighter: &Fighter, animation: &Animation) -> [f32; 2] {
    let skeleton = Pose::from(&animation.contact).skeleton(fighter, 1.0);
    let [_, tip] = skeleton.striking_part(animation.strikes_with, fighter);
    (tip * fighter.size_percent as f32 / 100.0).into()
}

/// A fight up to the tick on which the move begins: at the end of its range if a press is enough, and otherwise
/// after whatever else a random search finds that it needs.
fn performance(rules: &Arc<Ruleset>, fighter: &Fighter, attack: &Move) -> Recording {
    let start = |gap_px| {
        let opponent_hp = attack.finisher.map_or(MAX_HP, |finisher| finisher.opponent_hp);
        let versus = Setup::versus(rules, [fighter.index, fighter.rival], 1).with_gap(px(gap_px));
        let start_hp = [MAX_HP, opponent_hp];
        Recording::new(Setup { start_hp, start_mana: [MAX_MANA; 2], ..versus })
    };
    let has_begun = |recording: &Recording| {
        recording.latest(EventKind::Attack).is_some_and(|event| event.move_index == attack.index)
    };
    let mut pressed = start(attack.range_px - 2);
    pressed.step([attack.buttons(1), Input::NONE]);
    if has_begun(&pressed) {
        return pressed;
    }
    let (mut rng, close) = (Rng::new(1), start(50));
    let led_up_to = |_| {
        let (mut recording, jab_tick) = (close.clone(), rng.below(2 * ATTEMPT_TICKS));
        let attempt = random_attempt(rules, &recording.fight, &mut rng);
        let mash_from = rng.below(ATTEMPT_TICKS / 2);
        let is_found = (0..ATTEMPT_TICKS).any(|tick| {
            let mashed = if tick % 8 == 0 { attack.buttons(1) } else { Input::NONE };
            recording.step([
                if tick < mash_from { attempt(tick) } else { mashed },
                if tick == jab_tick { Input::PUNCH } else { Input::NONE },
            ]);
            has_begun(&recording)
        });
        is_found.then_some(recording)
    };
    (0..TRIES).find_map(led_up_to).unwrap_or(pressed)
}
