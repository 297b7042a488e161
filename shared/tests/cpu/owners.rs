//! Eight scripted players, each with a way of playing and one planted habit, for ghosts to be made of.

use clash_shared::{
    fight::State,
    input::Input,
    network::{
        Action,
        ActionKind::{self, *},
    },
    player::{Player, Stroke, View},
    rng::Rng,
    units::px,
};

#[derive(Clone, Copy, Debug)]
pub enum Occasion {
    GettingUp,
    HasBlocked,
    TheyAreDown,
    Far,
}

impl Occasion {
    pub fn holds(self, view: &View) -> bool {
        let (own, opponent) = (view.own, view.opponent);
        let is_free = own.state == State::Free && !own.is_airborne;
        match self {
            Self::GettingUp => matches!(own.state, State::Rising | State::Rolling),
            Self::HasBlocked => own.state == State::Blocking && own.busy_ticks > 0,
            Self::TheyAreDown => is_free && opponent.state == State::Down,
            Self::Far => is_free && view.expected_distance() >= px(200),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Owner {
    pub hero: u32,
    /// It walks in until it is this near.
    range_px: i32,
    /// What it does there. Those that are listed twice come twice as often.
    choices: &'static [ActionKind],
    /// How many decisions it takes over each choice.
    pace: u32,
    pub habit: (Occasion, ActionKind),
}

#[rustfmt::skip]
pub const OWNERS: [Owner; 8] = [
    Owner { hero: 0, range_px: 90, choices: &[Kick, Kick, Punch, Block], pace: 3, habit: (Occasion::GettingUp, Jump) },
    Owner { hero: 0, range_px: 90, choices: &[Block, Block, BlockLow, Sweep], pace: 5, habit: (Occasion::HasBlocked, Special) },
    Owner { hero: 1, range_px: 150, choices: &[JumpIn, Kick, JumpIn, Heavy], pace: 4, habit: (Occasion::GettingUp, BackDash) },
    Owner { hero: 2, range_px: 220, choices: &[Special, Retreat, Retreat, Heavy], pace: 4, habit: (Occasion::GettingUp, Launcher) },
    Owner { hero: 3, range_px: 60, choices: &[Throw, Throw, Block, Punch], pace: 3, habit: (Occasion::Far, DashIn) },
    Owner { hero: 4, range_px: 70, choices: &[Punch, Punch, LowPunch, Kick, Special], pace: 2, habit: (Occasion::Far, JumpIn) },
    Owner { hero: 5, range_px: 140, choices: &[Poke, Block, Block, Retreat, Kick], pace: 4, habit: (Occasion::HasBlocked, BackDash) },
    Owner { hero: 5, range_px: 90, choices: &[Sweep, Sweep, BlockLow, Wait], pace: 3, habit: (Occasion::TheyAreDown, Jump) },
];

struct OwnerPlayer {
    owner: Owner,
    /// Decisions until its next choice.
    wait: u32,
    last: ActionKind,
    rng: Rng,
}

impl Owner {
    pub fn with_hero(self, hero: u32) -> Self {
        Self { hero, ..self }
    }

    pub fn player(self, seed: u64) -> Box<dyn Player> {
        Box::new(OwnerPlayer { owner: self, wait: 0, last: Wait, rng: Rng::new(seed) })
    }
}

impl Player for OwnerPlayer {
    fn decide(&mut self, view: &View) -> Stroke {
        let Owner { range_px, choices, pace, habit: (occasion, habit), .. } = self.owner;
        self.wait = self.wait.saturating_sub(1);
        self.last = match () {
            () if occasion.holds(view) && self.last != habit => habit,
            () if !self.last.is_stance() => Wait,
            () if self.wait > 0 => return view.hands.hold(),
            () if view.expected_distance() > px(range_px) => Advance,
            () => {
                self.wait = pace - 1 + self.rng.below(3);
                self.rng.pick(choices)
            }
        };
        let action = Action::all().into_iter().find(|action| action.kind() == self.last);
        view.press_facing(action.and_then(Action::buttons).unwrap_or(Input::NONE))
    }
}
