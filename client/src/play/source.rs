use clash_shared::{cpu::Cpu, fight::Fight, input::Input};

use super::Buttons;

/// Where one side's inputs come from.
pub enum Source {
    Person,
    Cpu(Box<Cpu>),
    Dummy,
    /// The other end of the network. GGRS supplies, or guesses, these inputs.
    Remote,
}

impl Source {
    /// The input for the fight's next tick. Ask once for each tick.
    pub fn input(&mut self, fight: &Fight, buttons: &mut Buttons) -> Input {
        match self {
            Self::Person => buttons.take(),
            Self::Cpu(cpu) => cpu.input(fight),
            Self::Dummy | Self::Remote => Input::NONE,
        }
    }
}
