//! The random tries from which searches build their strings.

use clash_shared::{fight::Fight, input::Input, rng::Rng, ruleset::Ruleset};

pub const ATTEMPT_TICKS: u32 = 220;
pub const PLACES: [(&str, [i32; 2]); 2] = [("mid-screen", [-30, 30]), ("corner", [398, 458])];

/// Player 1's buttons on each tick of one random move: perhaps after an Overclock, a jump or a dash, and
/// perhaps held to a full charge.
pub fn random_attempt(
    rules: &Ruleset,
    fight: &Fight,
    rng: &mut Rng,
) -> impl Fn(u32) -> Input + use<> {
    let (moves, facing) = (&fight.bodies()[0].fighter(rules).moves, fight.bodies()[0].facing());
    let attack = moves[rng.below(moves.len() as u32) as usize].buttons(facing);
    let steer = rng.pick(&[Input::NONE, Input::NONE, Input::toward(facing)]);
    let leap = rng.pick(&[Input::NONE, Input::NONE, Input::JUMP, Input::DASH]);
    let (overclocks, hold_ticks) = (rng.chance(40), rng.pick(&[1, 1, 1, 90]));
    let [leap_tick, attack_tick] =
        [rng.below(90), rng.pick(&[20, 60, 130])].map(|bound| 1 + rng.below(bound + 1));
    move |tick| {
        let presses = [
            (leap, tick == leap_tick),
            (Input::DASH, overclocks && tick == 0),
            (attack, (attack_tick..attack_tick + hold_ticks).contains(&tick)),
        ];
        let due = presses.into_iter().filter_map(|(press, is_due)| is_due.then_some(press));
        due.collect::<Input>().steered(steer)
    }
}
