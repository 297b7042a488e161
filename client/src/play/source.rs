use clash_shared::{
    cpu::{Cpu, Persona},
    fight::{Fight, State},
    input::Input,
    input_log::InputLog,
    ruleset::Ruleset,
    units::px,
};

use crate::input::LocalInputs;

/// A blow that falls short by more than this is walked away from, and not blocked.
const NEAR_MISS_PX: i32 = 40;

type NextInput = dyn FnMut(&Ruleset, &Fight) -> Input + Send + Sync;

/// Where one side's inputs come from.
pub enum Source {
    /// The first or second person at this device.
    Person(usize),
    Cpu(Box<Cpu>),
    /// Whoever plays for a client that has no window.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page always has a window"))]
    Headless(Box<NextInput>),
    /// The training room decides.
    Dummy,
    /// This side of a replay. Past its end, nothing is pressed.
    Recorded(InputLog),
    /// The other end of the network. GGRS supplies, or guesses, these inputs.
    Remote,
}

impl Source {
    /// The input for the fight's next tick. Ask once for each tick.
    pub fn input(
        &mut self,
        rules: &Ruleset,
        fight: &Fight,
        side: usize,
        local_inputs: &mut LocalInputs,
    ) -> Input {
        match self {
            Self::Person(person) if local_inputs.hold_away_to_block => {
                guarded(rules, local_inputs[*person].take(), fight, side)
            }
            Self::Person(person) => local_inputs[*person].take(),
            Self::Cpu(cpu) => cpu.input(rules, fight),
            Self::Headless(next_input) => next_input(rules, fight),
            Self::Recorded(log) => log.get(fight.tick()).unwrap_or_default()[side],
            Self::Dummy | Self::Remote => Input::NONE,
        }
    }

    pub fn persona(&self) -> Option<&Persona> {
        if let Self::Cpu(cpu) = self { Some(cpu.persona()) } else { None }
    }

    /// Resets a CPU after a seek, so that it does not remember ticks that have been undone.
    pub fn forget_the_future(&mut self, side: usize) {
        if let Self::Cpu(cpu) = self {
            **cpu = Cpu::new(side, cpu.persona().clone(), fastrand::u64(..));
        }
    }
}

/// For "hold away to block": adds block to an input that holds away from an incoming attack. This
/// is done to the input, and not in the rules, so that each player can choose for themselves.
/// "Away" depends on where the attacker is at that moment.
fn guarded(rules: &Ruleset, input: Input, fight: &Fight, side: usize) -> Input {
    let own = &fight.bodies()[side];
    // Block is not added to an attack, since it would turn a punch into a throw, and a signature
    // into a reversal.
    if input.intersects(Input::ATTACKS | Input::THROW) || own.state() == State::Attacking {
        return input;
    }
    let is_fled = fight.bodies().iter().filter(|other| other.team != own.team).any(|other| {
        let away = own.position.x - other.position.x;
        let reaches = other.current_move(rules).is_some_and(|attack| {
            other.state_ticks < attack.active_ticks.end
                && !attack.is_throw()
                && away.abs() <= px(attack.range_px + NEAR_MISS_PX)
        });
        // A trap that has come to rest is no reason to stop walking.
        let has_shot = other.projectiles().any(|shot| shot.distance_left > 0);
        (reaches || has_shot) && input.direction() == away.signum()
    });
    if is_fled { input | Input::BLOCK } else { input }
}

#[cfg(test)]
mod tests {
    use clash_shared::fight::Setup;

    use super::*;
    use crate::play::training_fight;

    #[test]
    fn holding_away_blocks_a_blow_and_otherwise_walks() {
        let (rules, mut fight) = training_fight(["knight", "mage"], 60);
        assert_eq!(guarded(rules, Input::LEFT, &fight, 0), Input::LEFT);
        for _ in 0..80 {
            fight.step(rules, [guarded(rules, Input::LEFT, &fight, 0), Input::SPECIAL]);
        }
        assert_eq!(
            (fight.bodies()[0].hp, guarded(rules, Input::LEFT, &fight, 0)),
            (97, Input::LEFT)
        );
    }

    #[test]
    fn holding_away_from_a_blow_leaves_every_command_as_it_is() {
        let rules = Ruleset::newest();
        let knight = rules.hero("knight").unwrap();
        let commands = [
            (Input::PUNCH, "punch"),
            (Input::SPECIAL, "parry"),
            (Input::THROW, "throw"),
            (Input::BLOCK | Input::SPECIAL, "reversal"),
        ];
        for ((buttons, id), press_tick) in
            commands.into_iter().flat_map(|command| (1..9).map(move |tick| (command, tick)))
        {
            let mut fight =
                Fight::new(&Setup::versus(rules, [knight.index; 2], 1).with_gap(px(60)));
            for tick in 0..press_tick + 6 {
                let held = if tick == press_tick { Input::LEFT | buttons } else { Input::LEFT };
                fight.step(rules, [guarded(rules, held, &fight, 0), Input::SPECIAL]);
            }
            assert_eq!(
                fight.bodies()[0].current_move(rules).map(|made| made.id.as_str()),
                Some(id),
                "{press_tick}"
            );
        }
    }
}
