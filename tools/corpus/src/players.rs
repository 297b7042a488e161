//! Seeded fights for a corpus to be chosen from.

use clash_shared::{
    fight::{Body, Fight, MAX_HP, MAX_MANA, Run, State},
    input::Input,
    rng::Rng,
    roster::{Fighter, Guard, MoveId},
    units::px,
};

use crate::{Practice, Start, coverage::Mode};

pub fn random_start(mode: Mode, fighters: [Fighter; 2], rng: &mut Rng) -> Start {
    let left = rng.below(860) as i32 - 450;
    let mut x = [left, left + 44 + rng.below(200) as i32].map(px);
    x.rotate_left(rng.below(2) as usize);
    let practice = Practice {
        dummy_stagger: rng.pick(&[0, 0, 0, 40, 120, 999]),
        refills_mana: rng.chance(60),
    };
    let first_wave = rng.pick(&[1, 2, 3, 4, 5, 6, 7, 9, 12, 40]);
    let last_wave = rng.chance(10).then_some(first_wave);
    Start {
        fighters: fighters.map(|fighter| fighter.data().name.to_lowercase()),
        seed: rng.next_u64() as u32,
        rounds_to_win: rng.pick(&[1, 1, 1, 2]),
        round_seconds: rng.pick(&[None, Some(99), Some(4)]).filter(|_| mode == Mode::Duel),
        x,
        hp: [(); 2].map(|()| if rng.chance(60) { MAX_HP } else { 1 + rng.below(60) as i32 }),
        mana: [(); 2].map(|()| if rng.chance(60) { MAX_MANA } else { rng.below(30_000) as i32 }),
        training: (mode == Mode::Training).then_some(practice),
        run: (mode == Mode::Rooftop).then(|| Run {
            has_partner: rng.chance(30),
            first_wave,
            last_wave,
        }),
    }
}

/// When a [`Drill`] presses its next move.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    AtOnce,
    InRange,
    /// It jabs until the opponent guards, which on the roof takes a habit for the crowd to read.
    OnGuard,
    /// It times the move to land with the opponent's.
    ToTrade,
    /// It guards instead.
    Never,
}

/// A player who tries one move after another, each on a cue picked at random.
pub struct Drill {
    side: usize,
    favourite: Option<MoveId>,
    rng: Rng,
    next: MoveId,
    cue: Cue,
    ticks_left: u32,
    charges: bool,
}

impl Drill {
    pub fn new(side: usize, favourite: Option<MoveId>, seed: u64) -> Self {
        let (rng, next) = (Rng::new(seed), MoveId::Punch);
        Self { side, favourite, rng, next, cue: Cue::Never, ticks_left: 0, charges: false }
    }

    pub fn input(&mut self, fight: &Fight) -> Input {
        let own = &fight.bodies()[self.side];
        let Some(opponent) = fight.nearest_opponent(self.side) else { return Input::NONE };
        if self.ticks_left == 0 {
            self.choose_next();
        }
        self.ticks_left -= 1;
        if own.current_move().is_some() {
            let keeps_charging = self.charges && !own.active_move.is_fully_charged();
            return if keeps_charging { Input::HEAVY } else { Input::NONE };
        }
        if self.cue == Cue::Never {
            let is_low = opponent.move_id().guard() == Guard::Crouching;
            return if is_low { Input::BLOCK | Input::CROUCH } else { Input::BLOCK };
        }
        let offset = opponent.position.x - own.position.x;
        let reaches = |id: MoveId| offset.abs() <= px(own.fighter().get_move(id).range_px());
        let is_able = own.has_control() && own.attack_wait_ticks() <= 1;
        if is_able && self.is_cued(own, opponent, reaches(self.next)) {
            self.ticks_left = 0;
            self.next.buttons()
        } else if is_able && self.cue == Cue::OnGuard && reaches(MoveId::Punch) {
            Input::PUNCH
        } else if offset.abs() > px(56) {
            Input::toward(offset)
        } else {
            Input::NONE
        }
    }

    fn is_cued(&mut self, own: &Body, opponent: &Body, is_in_range: bool) -> bool {
        let startup = own.fighter().get_move(self.next).active_ticks().start;
        let theirs_lands_in = opponent
            .current_move()
            .map(|attack| attack.active_ticks().start - opponent.state_ticks);
        match self.cue {
            Cue::AtOnce => true,
            Cue::InRange => is_in_range,
            Cue::OnGuard => opponent.state() == State::Blocking,
            Cue::ToTrade => {
                theirs_lands_in.is_some_and(|ticks| ticks <= startup + 2) && self.rng.chance(40)
            }
            Cue::Never => false,
        }
    }

    fn choose_next(&mut self) {
        use Cue::*;
        let moves: Vec<_> = MoveId::all().collect();
        self.next = self.favourite.filter(|_| self.rng.chance(60)).unwrap_or(self.rng.pick(&moves));
        self.cue = self.rng.pick(&[AtOnce, InRange, InRange, OnGuard, ToTrade, ToTrade, Never]);
        self.ticks_left = 1 + self.rng.below(if self.cue == OnGuard { 600 } else { 160 });
        self.charges = self.rng.chance(25);
    }
}
