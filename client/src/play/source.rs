use clash_shared::{cpu::Cpu, fight::Fight, input::Input, input_log::InputLog};

use super::People;

/// Where one side's inputs come from.
pub enum Source {
    /// The first or second person at this device.
    Person(usize),
    Cpu(Box<Cpu>),
    /// The training room decides.
    Dummy,
    /// This side of a replay. Past its end, nothing is pressed.
    Recorded(InputLog, usize),
    /// The other end of the network. GGRS supplies, or guesses, these inputs.
    Remote,
}

impl Source {
    /// The input for the fight's next tick. Ask once for each tick.
    pub fn input(&mut self, fight: &Fight, people: &mut People) -> Input {
        match self {
            Self::Person(person) => people[*person].take(),
            Self::Cpu(cpu) => cpu.input(fight),
            Self::Recorded(log, side) => log.get(fight.tick()).unwrap_or_default()[*side],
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
