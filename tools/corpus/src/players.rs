//! Seeded fights for a corpus to be chosen from.

use std::sync::Arc;

use clash_corpus::{Practice, Start, coverage::Mode};
use clash_shared::{
    cpu::{Cpu, Level},
    fight::{Body, Fight, MAX_HP, MAX_MANA, Run, State},
    input::Input,
    rng::Rng,
    ruleset::{Fighter, Guard, Move, MoveIndex, Ruleset},
    units::px,
};

pub fn pick<'a, T>(choices: &'a [T], rng: &mut Rng) -> &'a T {
    &choices[rng.below(choices.len() as u32) as usize]
}

pub fn random_start(mode: Mode, fighters: [&Fighter; 2], rng: &mut Rng) -> Start {
    let (left, widest_gap) = (rng.below(860) as i32 - 450, rng.pick(&[200, 200, 700]));
    let mut x = [left, left + 44 + rng.below(widest_gap) as i32].map(px);
    x.rotate_left(rng.below(2) as usize);
    let practice = Practice {
        dummy_stagger: rng.pick(&[0, 0, 0, 40, 120, 999]),
        refills_mana: rng.chance(60),
    };
    let first_wave = rng.pick(&[1, 2, 3, 4, 5, 6, 7, 9, 12, 40]);
    let last_wave = rng.chance(10).then_some(first_wave);
    // Whole bars, and one short of them, are where a cost decides something.
    let mut mana =
        || rng.pick(&[MAX_MANA, MAX_MANA, MAX_MANA, MAX_MANA - 1, 20_000, 10_000, 9999, 0]);
    Start {
        fighters: fighters.map(|fighter| fighter.id.to_string()),
        mana: [mana(), mana()],
        seed: rng.next_u64() as u32,
        rounds_to_win: rng.pick(&[1, 1, 1, 2]),
        round_seconds: rng.pick(&[None, Some(99), Some(4)]).filter(|_| mode == Mode::Duel),
        x,
        hp: [(); 2].map(|()| if rng.chance(60) { MAX_HP } else { 1 + rng.below(60) as i32 }),
        training: (mode == Mode::Training).then_some(practice),
        run: (mode == Mode::Rooftop).then(|| Run {
            has_partner: rng.chance(30),
            first_wave,
            last_wave,
        }),
    }
}

/// Any mode, any fighters, and any kind of player on each side.
pub fn random_fight(rules: &Arc<Ruleset>, seed: u64) -> anyhow::Result<(Start, Vec<[Input; 2]>)> {
    let mut rng = Rng::new(seed);
    let mode = rng.pick(&[Mode::Rooftop, Mode::Training, Mode::Training, Mode::Duel]);
    let opponents = if mode == Mode::Training { rules.fighters() } else { rules.heroes() };
    let fighters = [pick(rules.heroes(), &mut rng), pick(opponents, &mut rng)];
    let start = random_start(mode, fighters, &mut rng);
    let players = [0, 1].map(|side| match rng.below(5) {
        0 => Player::Cpu(Box::new(Cpu::new(side, rng.pick(&Level::ALL), rng.next_u64()))),
        1 => Player::Masher(Rng::new(rng.next_u64()), Input::NONE),
        2 if side == 1 => Player::Idle,
        _ => {
            let favourite = rng.chance(60).then(|| pick(&fighters[side].moves, &mut rng).index);
            Player::Drill(Drill::new(side, favourite, rng.next_u64()))
        }
    });
    let inputs = play(rules, &start, players, if mode == Mode::Rooftop { 3000 } else { 1500 })?;
    Ok((start, inputs))
}

pub fn play(
    rules: &Arc<Ruleset>,
    start: &Start,
    mut players: [Player; 2],
    ticks: usize,
) -> anyhow::Result<Vec<[Input; 2]>> {
    let mut fight = start.fight(rules)?;
    let tick = |_| {
        let is_playing = |side| side < fight.players();
        let inputs = [0, 1].map(|side| {
            if is_playing(side) { players[side].input(rules, &fight) } else { Input::NONE }
        });
        fight.step(rules, inputs);
        inputs
    };
    Ok((0..ticks).map(tick).collect())
}

pub enum Player {
    Idle,
    /// With the buttons that it is holding.
    Masher(Rng, Input),
    Drill(Drill),
    Cpu(Box<Cpu>),
}

impl Player {
    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        match self {
            Self::Idle => Input::NONE,
            Self::Masher(rng, held) => {
                if rng.chance(8) {
                    *held = Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16);
                }
                *held
            }
            Self::Drill(drill) => drill.input(rules, fight),
            Self::Cpu(cpu) => cpu.input(rules, fight),
        }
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
    favourite: Option<MoveIndex>,
    /// How often the next move is the favourite. At 100 it goes stale on the roof.
    loyalty_percent: u32,
    rng: Rng,
    next: Option<MoveIndex>,
    cue: Cue,
    ticks_left: u32,
    charges: bool,
    overclocks: bool,
}

impl Drill {
    pub fn new(side: usize, favourite: Option<MoveIndex>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (loyalty_percent, overclocks) = (rng.pick(&[60, 60, 100]), rng.chance(30));
        Self {
            side,
            favourite,
            loyalty_percent,
            rng,
            next: None,
            cue: Cue::Never,
            ticks_left: 0,
            charges: false,
            overclocks,
        }
    }

    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let (own, fighter) = (&fight.bodies()[self.side], fight.bodies()[self.side].fighter(rules));
        let Some(opponent) = fight.nearest_opponent(self.side) else { return Input::NONE };
        if self.ticks_left == 0 {
            self.choose_next(fighter);
        }
        self.ticks_left -= 1;
        if let Some(attack) = own.current_move(rules) {
            return self.input_during(attack, own, opponent);
        }
        let Some(next) = self.next.map(|next| &rules[next]).filter(|_| self.cue != Cue::Never)
        else {
            let is_low = rules[opponent.active_move.index].guard == Guard::Crouching;
            return if is_low { Input::BLOCK | Input::CROUCH } else { Input::BLOCK };
        };
        let offset = opponent.position.x - own.position.x;
        let reaches = |attack: &Move| offset.abs() <= px(attack.range_px);
        let is_able = own.has_control() && own.attack_wait_ticks() <= 1;
        if is_able && self.is_cued(rules, next, opponent, reaches(next)) {
            self.ticks_left = 0;
            next.buttons(own.facing())
        } else if is_able && self.cue == Cue::OnGuard && reaches(&fighter.moves[0]) {
            fighter.moves[0].buttons(own.facing())
        } else if offset.abs() > px(56) {
            Input::toward(offset)
        } else {
            Input::NONE
        }
    }

    fn input_during(&mut self, attack: &Move, own: &Body, opponent: &Body) -> Input {
        if self.charges && attack.charge.is_some() && !own.active_move.is_fully_charged() {
            attack.buttons(own.facing())
        } else if self.overclocks && opponent.is_stunned() && self.rng.chance(15) {
            Input::DASH
        } else {
            Input::NONE
        }
    }

    fn is_cued(
        &mut self,
        rules: &Ruleset,
        next: &Move,
        opponent: &Body,
        is_in_range: bool,
    ) -> bool {
        let theirs_lands_in = opponent
            .current_move(rules)
            .map(|attack| attack.active_ticks.start - opponent.state_ticks);
        let could_trade = theirs_lands_in.is_some_and(|ticks| ticks <= next.active_ticks.start + 2);
        match self.cue {
            Cue::AtOnce => true,
            Cue::InRange => is_in_range,
            Cue::OnGuard => opponent.state() == State::Blocking,
            Cue::ToTrade => could_trade && self.rng.chance(40),
            Cue::Never => false,
        }
    }

    fn choose_next(&mut self, fighter: &Fighter) {
        use Cue::*;
        let any = pick(&fighter.moves, &mut self.rng).index;
        self.next = self.favourite.filter(|_| self.rng.chance(self.loyalty_percent)).or(Some(any));
        self.cue = self.rng.pick(&[AtOnce, InRange, InRange, OnGuard, ToTrade, ToTrade, Never]);
        self.ticks_left = 1 + self.rng.below(if self.cue == OnGuard { 600 } else { 160 });
        self.charges = self.rng.chance(25);
    }
}
