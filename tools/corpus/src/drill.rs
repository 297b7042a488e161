//! A player who tries one move after another, each on a cue picked at random.

use std::ops::Range;

use clash_shared::{
    fight::{Body, Fight, State},
    input::Input,
    rng::Rng,
    ruleset::{Command, Fighter, Guard, Move, MoveIndex, Ruleset, Situation},
    units::px,
};

use crate::players::pick;

/// When a [`Drill`] presses its next move.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    AtOnce,
    InRange,
    /// Once the opponent guards. Until then it jabs, because enemies guard only against repeated moves.
    OnGuard,
    /// It times the move to land with the opponent's.
    ToTrade,
    /// It times the move to land this many ticks into the opponent's.
    ToInterrupt(i32),
    /// It makes no move, and holds these buttons.
    Holds(Input),
    /// It makes no move, and guards.
    Guards,
}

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
    /// How far into a jump it makes a move of the air.
    jump_ticks: i32,
    /// When its current move began, and what it will press on which of that move's ticks.
    cancel: Option<(u32, i32, Input)>,
}

impl Drill {
    pub fn new(side: usize, favourite: Option<MoveIndex>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (loyalty_percent, overclocks) = (rng.pick(&[60, 100]), rng.chance(20));
        Self {
            side,
            favourite,
            loyalty_percent,
            rng,
            next: None,
            cue: Cue::Guards,
            ticks_left: 0,
            charges: false,
            overclocks,
            jump_ticks: 0,
            cancel: None,
        }
    }

    pub fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let (own, fighter) = (&fight.bodies()[self.side], fight.bodies()[self.side].fighter(rules));
        let Some(opponent) = fight.nearest_opponent(self.side) else { return Input::NONE };
        if self.ticks_left == 0 {
            self.choose_next(fighter);
        }
        self.ticks_left -= 1;
        if let Some(attack) = own.current_move(rules) {
            return self.input_during(rules, attack, own, opponent);
        }
        if let Some(escape) = self.escape(rules, own) {
            return escape;
        }
        if let Cue::Holds(input) = self.cue {
            return input;
        }
        let Some(next) = self.next.filter(|_| self.cue != Cue::Guards) else {
            let is_low = rules[opponent.active_move.index].guard == Guard::Crouching;
            return if is_low { Input::BLOCK | Input::CROUCH } else { Input::BLOCK };
        };
        let next = first_step(fighter, &rules[next], own);
        let offset = opponent.position.x - own.position.x;
        if let Some(input) = self.get_in_place(fight, next, own, offset) {
            return input;
        }
        let reaches = |attack: &Move| offset.abs() <= px(attack.range_px.max(60));
        let is_able = own.has_control() && own.attack_wait_ticks() <= 1;
        if is_able && (own.is_airborne() || self.is_cued(rules, next, opponent, reaches(next))) {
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

    /// Now and then it presses what would end a throw, a combo or a fall.
    fn escape(&mut self, rules: &Ruleset, own: &Body) -> Option<Input> {
        let likes_bursts = self.favourite.is_some_and(|favourite| rules[favourite].is_burst());
        let (percent, input) = match own.state() {
            State::Held => (2, Input::THROW),
            _ if own.is_being_comboed() && likes_bursts => (10, Command::BURST.buttons(1)),
            State::Launched => (2, Input::JUMP),
            _ => return None,
        };
        Some(if self.rng.chance(percent) { input } else { Input::NONE })
    }

    /// If `next` must be made at a wall or in the air, the input that takes it there. `None` once it is there.
    fn get_in_place(&self, fight: &Fight, next: &Move, own: &Body, offset: i32) -> Option<Input> {
        let situation = next.command()?.situation;
        if situation.contains(Situation::WALL) && own.position.x.abs() < fight.settings().limit_x {
            Some(Input::toward(own.position.x))
        } else if !next.is_aerial() || self.jump_ticks == 0 {
            None
        } else if own.is_airborne() {
            (own.state_ticks < self.jump_ticks).then_some(Input::NONE)
        } else {
            let is_far = offset.abs() > px(100) && !situation.contains(Situation::WALL);
            Some(Input::JUMP | if is_far { Input::toward(offset) } else { Input::NONE })
        }
    }

    fn input_during(&mut self, rules: &Ruleset, attack: &Move, own: &Body, other: &Body) -> Input {
        let began_tick = own.active_move.began_tick;
        if self.cancel.is_none_or(|(planned_for, ..)| planned_for != began_tick) {
            let (tick, input) = self.plan_cancel(rules, attack, own).unwrap_or_default();
            self.cancel = Some((began_tick, tick, input));
        }
        if self.charges && attack.charge.is_some() && !own.active_move.is_fully_charged() {
            attack.buttons(own.facing())
        } else if self.overclocks && other.is_stunned() && self.rng.chance(15) {
            Input::DASH
        } else {
            let due = self.cancel.filter(|&(_, tick, _)| tick == own.state_ticks + 1);
            let is_steered = attack.velocities.first().is_some_and(|thrust| thrust.is_steered);
            let steering = Input::toward(if is_steered { self.rng.pick(&[-1, 1]) } else { 0 });
            due.map_or(steering, |(.., input)| input)
        }
    }

    fn plan_cancel(&mut self, rules: &Ruleset, attack: &Move, own: &Body) -> Option<(i32, Input)> {
        let into_moves =
            attack.cancels.0.iter().map(|(ticks, cancel)| (ticks, &rules[cancel.into]));
        let wants_follow_up = self.favourite.is_some_and(|favourite| rules[favourite].is_follow_up);
        let has_follow_up = into_moves.clone().any(|(_, next)| next.is_follow_up);
        let only_follow_ups = wants_follow_up && has_follow_up && self.rng.chance(80);
        let wanted = into_moves.filter(|(_, next)| next.is_follow_up || !only_follow_ups);
        let jumps = attack.jump_cancels.0.iter().map(|(ticks, ())| (ticks, Input::JUMP));
        let choices: Vec<_> =
            wanted.map(|(ticks, next)| (ticks, next.buttons(own.facing()))).chain(jumps).collect();
        if choices.is_empty() || !only_follow_ups && self.rng.chance(40) {
            return None;
        }
        let (ticks, input) = self.rng.pick(&choices);
        Some((self.tick_near(ticks), input))
    }

    /// A tick in or next to a window. It favours the edges, where a change to the window shows.
    fn tick_near(&mut self, ticks: &Range<i32>) -> i32 {
        let inside = ticks.start + self.rng.below(ticks.len() as u32) as i32;
        self.rng.pick(&[ticks.start - 1, inside, inside, ticks.end - 1, ticks.end])
    }

    fn is_cued(&mut self, rules: &Ruleset, next: &Move, opponent: &Body, reaches: bool) -> bool {
        let theirs = opponent.current_move(rules);
        let would_land_at = opponent.state_ticks + next.active_ticks.start;
        match self.cue {
            Cue::AtOnce => true,
            Cue::InRange => reaches,
            Cue::OnGuard => opponent.state() == State::Blocking,
            Cue::ToTrade => {
                theirs.is_some_and(|attack| attack.active_ticks.start <= would_land_at + 2)
                    && self.rng.chance(40)
            }
            Cue::ToInterrupt(tick) => theirs.is_some() && would_land_at >= tick,
            Cue::Holds(_) | Cue::Guards => false,
        }
    }

    fn choose_next(&mut self, fighter: &Fighter) {
        use Cue::*;
        let any = pick(&fighter.moves, &mut self.rng).index;
        self.next = self.favourite.filter(|_| self.rng.chance(self.loyalty_percent)).or(Some(any));
        let interrupts = ToInterrupt(self.rng.below(70) as i32);
        let holds = Holds(self.rng.pick(&[Input::NONE, Input::LEFT, Input::RIGHT]));
        let cues = [AtOnce, InRange, InRange, OnGuard, ToTrade, ToTrade, interrupts, holds, Guards];
        self.cue = self.rng.pick(&cues);
        let is_patient = matches!(self.cue, OnGuard | Holds(_));
        self.ticks_left = 1 + self.rng.below(if is_patient { 500 } else { 160 });
        self.charges = self.rng.chance(25);
        self.jump_ticks = if self.rng.chance(60) { self.rng.below(80) as i32 } else { 0 };
    }
}

/// The first move on the way to `goal`: a stance, a parry or the start of a string if it needs one of
/// those, and otherwise `goal` itself.
fn first_step<'r>(fighter: &'r Fighter, goal: &'r Move, own: &Body) -> &'r Move {
    let lacking = goal.needs.iter().zip(own.counters).position(|(&needed, held)| held < needed);
    let leads_to_it = |earlier: &&Move| {
        lacking.is_some_and(|counter| earlier.adds[counter] > 0)
            || earlier.parries.first() == Some(goal.index)
            || goal.is_follow_up && earlier.cancels.0.iter().any(|(_, to)| to.into == goal.index)
    };
    match fighter.moves.iter().find(leads_to_it) {
        Some(earlier) if earlier.index < goal.index => first_step(fighter, earlier, own),
        earlier => earlier.unwrap_or(goal),
    }
}
