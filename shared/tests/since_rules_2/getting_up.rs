//! Coming back into control: nothing that a guard would stop lands before the guard can be raised.

use clash_shared::{
    fight::{EventKind, Fight, MAX_MANA, Setup, State},
    input::Input,
    rng::Rng,
    units::px,
};

use super::loops::guard;
use crate::play::*;

/// The fighter has swept its rival, who has just come down in a corner.
fn swept_by(fighter: Who) -> Fight {
    let start = setup(fighter, rival(fighter), 0);
    let mut play =
        Play::new(Setup { start_x: [px(400), px(458)], start_mana: [MAX_MANA, 0], ..start });
    play.tap(0, Input::CROUCH | Input::KICK).next(EventKind::Hit);
    play.until(|play| play.body(1).state() == State::Down).fight
}

/// The victim guards, and holds `roll` while it lies on the floor.
fn step(fight: &mut Fight, attacker: Input, roll: Input) {
    let roll = if fight.bodies()[1].state() == State::Down { roll } else { Input::NONE };
    fight.step(rules(), [attacker, guard(fight) | roll]);
}

#[test]
fn every_strike_at_every_timing_over_a_rise_or_a_roll_is_blocked_or_misses() {
    let ways = [Input::NONE, Input::RIGHT, Input::LEFT];
    for (fighter, roll) in heroes().into_iter().flat_map(|fighter| ways.map(|way| (fighter, way))) {
        let (mut waiting, mut starts) = (swept_by(fighter), Vec::new());
        while waiting.bodies()[1].state() != State::Blocking {
            starts.push(waiting);
            let is_apart = waiting.bodies()[1].position.x - waiting.bodies()[0].position.x > px(58);
            step(&mut waiting, if is_apart { Input::RIGHT } else { Input::NONE }, roll);
        }
        let guards_from = waiting.tick() - 1;
        let mut first_block = u32::MAX;
        for (_, attack) in
            striking_moves().filter(|&(owner, attack)| owner == fighter && !attack.is_throw())
        {
            for start in &starts {
                let (mut fight, mut press) = (*start, attack.buttons(start.bodies()[0].facing()));
                while fight.tick() < guards_from + 20 {
                    step(&mut fight, std::mem::take(&mut press), roll);
                    for event in fight.latest_events() {
                        let (name, tick) = (&attack.name, start.tick());
                        assert_ne!(event.kind(), EventKind::Hit, "{name} on tick {tick}, {roll}");
                        if event.kind() == EventKind::Block {
                            first_block = first_block.min(event.tick);
                        }
                    }
                }
            }
        }
        // A roll out of the corner may end beyond the attacker's reach.
        assert!(first_block == guards_from || roll == Input::LEFT, "{fighter}, {roll}");
    }
}

#[test]
fn a_kick_over_a_rise_lands_as_the_victim_gets_control_and_starts_a_new_combo() {
    let sweep = |play: &mut Play| _ = play.tap(0, Input::CROUCH | Input::KICK).next(EventKind::Hit);
    for early_ticks in 15..=19 {
        let mut play = Play::new(Setup { start_x: [px(400), px(458)], ..setup(KNIGHT, KNIGHT, 0) });
        sweep(&mut play);
        let up_at = play.clone().until(|play| play.body(1).has_control()).fight.tick();
        play.hold(0, Input::RIGHT)
            .run_to(up_at - early_ticks)
            .tap(0, Input::KICK)
            .run_to(up_at - 1);
        assert_eq!(play.body(1).busy_ticks(rules()), 2);
        assert!(!play.run(1).body(1).is_touchable(rules()));
        assert_eq!(play.body(1).grace_ticks, 0, "grace is drawn as a recovery in the air");
        assert_eq!((play.next(EventKind::Hit).tick, play.body(1).combo_taken.hits), (up_at, 1));
    }
}

/// A jump, a stun and a thrower's recovery each leave a body open up to and including their last tick.
#[test]
fn a_held_guard_is_down_only_on_the_last_tick_of_a_jump_a_stun_or_a_throw() {
    let (mut rng, mut seen) = (Rng::new(4), Vec::new());
    for fighter in heroes() {
        let mut fight = Fight::new(&training([fighter, rival(fighter)], 1));
        fight.set_practice(rules(), 0, true);
        let mut held = [Input::NONE; 2];
        for _ in 0..by_version([0, 60_000, 150_000]) {
            let before = fight;
            for (input, body) in held.iter_mut().zip(fight.bodies()) {
                if rng.chance(8) {
                    let buttons = rng.pick(&body.fighter(rules()).moves.iter().collect::<Vec<_>>());
                    let (attack, ahead) = (buttons.buttons(body.facing()), body.facing());
                    let others = [Input::toward(ahead), Input::DASH, Input::BLOCK, Input::BLOCK];
                    *input = if rng.chance(40) { attack } else { rng.pick(&others) };
                }
            }
            fight.step(rules(), held);
            for kind in fight.latest_events().map(|event| event.kind()) {
                if !seen.contains(&kind) {
                    seen.push(kind);
                }
            }
            for (was, body) in before.bodies().iter().zip(fight.bodies()) {
                let is_open = body.state() == State::Free
                    && !body.is_airborne()
                    && body.is_touchable(rules())
                    && body.held().contains(Input::BLOCK);
                let is_explained = before.hit_stop_ticks() > 0
                    || was.is_airborne() && !was.is_ragdoll()
                    || matches!(was.state(), State::Stunned | State::Throwing)
                        && was.is_touchable(rules());
                assert!(!is_open || is_explained, "{fighter}: after {:?}", was.state());
            }
        }
    }
    use EventKind::*;
    for kind in [Recover, Burst, Grab, ThrowEscape, GuardBreak, Overclock, Dash, Block] {
        assert!(seen.contains(&kind), "no {kind:?} was played");
    }
}
