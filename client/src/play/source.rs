use clash_shared::{
    cpu::Cpu, fight::Fight, input::Input, input_log::InputLog, ruleset::Ruleset, units::px,
};

use crate::input::LocalInputs;

/// A blow that falls short by more than this is walked away from, and not blocked.
const NEAR_MISS_PX: i32 = 40;

/// Where one side's inputs come from.
pub enum Source {
    /// The first or second person at this device.
    Person(usize),
    Cpu(Box<Cpu>),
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
            Self::Recorded(log) => log.get(fight.tick()).unwrap_or_default()[side],
            Self::Dummy | Self::Remote => Input::NONE,
        }
    }

    /// After a seek, a CPU must not remember what has not happened.
    pub fn forget_the_future(&mut self, side: usize) {
        if let Self::Cpu(cpu) = self {
            **cpu = Cpu::new(side, cpu.level(), fastrand::u64(..));
        }
    }
}

/// Adds block to a hold away from a blow that is on its way. It is done to the input, and not in the
/// rules, so that each player can choose for themselves.
fn guarded(rules: &Ruleset, input: Input, fight: &Fight, side: usize) -> Input {
    let own = &fight.bodies()[side];
    let is_fled = fight.bodies().iter().filter(|other| other.team != own.team).any(|other| {
        let away = own.position.x - other.position.x;
        let reaches = other.current_move(rules).is_some_and(|attack| {
            other.state_ticks < attack.active_ticks.end
                && away.abs() <= px(attack.range_px + NEAR_MISS_PX)
        });
        (reaches || other.projectile.exists()) && input.direction() == away.signum()
    });
    if is_fled { input | Input::BLOCK } else { input }
}

#[cfg(test)]
mod tests {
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
}
