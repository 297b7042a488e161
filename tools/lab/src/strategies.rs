//! One-note ways to play, which a CPU worth beating should not lose to. They see the fight with no
//! delay, so they are better at their one note than a person would be.

use clash_shared::{
    fight::Fight,
    input::Input,
    rng::Rng,
    roster::{Fighter, MoveId},
    units::px,
};

/// Nearer than this, someone who only throws Fire Orb backs away.
const AFAR_PX: i32 = 215;
const JUMP_IN_FROM_PX: i32 = 230;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    /// Walks in, and uses one move whenever it would reach.
    Repeat(MoveId),
    /// The same, holding the move to a full charge.
    Charge(MoveId),
    Block,
    BlockLow,
    FireOrb,
    Mash,
}

impl Strategy {
    pub fn all() -> impl Iterator<Item = Self> {
        let repeated = MoveId::all().filter(|&id| id != MoveId::Finisher).map(Self::Repeat);
        let charged = [MoveId::Heavy, MoveId::Launcher].map(Self::Charge);
        repeated.chain(charged).chain([Self::Block, Self::BlockLow, Self::FireOrb, Self::Mash])
    }

    pub fn name(self) -> String {
        match self {
            Self::Repeat(id) if id.is_aerial() => {
                format!("jumping in: {}", id.buttons().difference(Input::JUMP))
            }
            Self::Repeat(id) => format!("walking in: {}", id.buttons()),
            Self::Charge(id) => format!("walking in: full {}", id.buttons()),
            Self::Block => "only blocking".into(),
            Self::BlockLow => "only blocking low".into(),
            Self::FireOrb => "Fire Orb from afar".into(),
            Self::Mash => "random mashing".into(),
        }
    }

    /// The fighter that it needs, if it needs one.
    pub fn fighter(self) -> Option<Fighter> {
        (self == Self::FireOrb).then_some(Fighter::Mage)
    }
}

pub struct OneNote {
    strategy: Strategy,
    side: usize,
    rng: Rng,
    held: Input,
    hold_ticks: u32,
}

impl OneNote {
    pub fn new(strategy: Strategy, side: usize, seed: u64) -> Self {
        Self { strategy, side, rng: Rng::new(seed), held: Input::NONE, hold_ticks: 0 }
    }

    pub fn input(&mut self, fight: &Fight) -> Input {
        let own = &fight.bodies()[self.side];
        let offset = fight.nearest_opponent(self.side).unwrap_or(own).position.x - own.position.x;
        let (toward, distance) = (Input::toward(offset), offset.abs());
        // A press needs a release before it.
        let attack = |id: MoveId| {
            let in_range = distance <= px(own.fighter().get_move(id).range_px());
            let due = in_range && own.attack_wait_ticks() <= 1 && fight.tick().is_multiple_of(2);
            if due { id.buttons() } else { Input::NONE }
        };
        match self.strategy {
            Strategy::Repeat(id) if id.is_aerial() && distance <= px(JUMP_IN_FROM_PX) => {
                let low_enough = own.velocity.y < 0 || own.position.y < px(70);
                toward | Input::JUMP | if low_enough { attack(id) } else { Input::NONE }
            }
            Strategy::Charge(id)
                if own.current_move().is_some() && !own.active_move.is_fully_charged() =>
            {
                id.buttons()
            }
            Strategy::Repeat(id) | Strategy::Charge(id) => toward | attack(id),
            Strategy::Block => Input::BLOCK,
            Strategy::BlockLow => Input::BLOCK | Input::CROUCH,
            Strategy::FireOrb if distance < px(AFAR_PX) => {
                toward.mirrored() | attack(MoveId::Special)
            }
            Strategy::FireOrb
                if attack(MoveId::Special).is_empty() && distance > px(AFAR_PX + 20) =>
            {
                toward
            }
            Strategy::FireOrb => attack(MoveId::Special),
            Strategy::Mash => self.mash(toward),
        }
    }

    /// Any one button about ten times a second, leaning toward the opponent as a beginner does.
    fn mash(&mut self, toward: Input) -> Input {
        if self.hold_ticks == 0 {
            let buttons: Vec<_> =
                Input::all().difference(Input::LEFT | Input::RIGHT).iter().collect();
            self.held = self.rng.pick(&[toward, toward, toward.mirrored(), Input::NONE])
                | self.rng.pick(&buttons);
            self.hold_ticks = 6 + self.rng.below(12);
        }
        self.hold_ticks -= 1;
        self.held
    }
}
