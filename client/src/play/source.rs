use clash_shared::{cpu::Cpu, fight::Fight, input::Input};

use super::People;

/// Where one side's inputs come from.
pub enum Source {
    /// The first or second person at this device.
    Person(usize),
    Cpu(Box<Cpu>),
    Dummy,
    /// The other end of the network. GGRS supplies, or guesses, these inputs.
    Remote,
}

impl Source {
    /// The input for the fight's next tick. Ask once for each tick.
    pub fn input(&mut self, fight: &Fight, people: &mut People) -> Input {
        match self {
            Self::Person(person) => people[*person].take(),
            Self::Cpu(cpu) => cpu.input(fight),
            Self::Dummy | Self::Remote => Input::NONE,
        }
    }
}
