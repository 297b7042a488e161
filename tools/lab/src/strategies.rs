//! Strategies that repeat one idea, which the CPU should not lose to. They see the fight with no
//! delay, so they carry the idea out better than a person would.

use clash_shared::{
    cpu::{Cpu, Level, usual_cancel},
    fight::{Fight, MAX_HP},
    input::Input,
    rng::Rng,
    ruleset::{Class, Command, FighterIndex, Move, MoveIndex, MoveKind, Ruleset},
    units::px,
};

use crate::exploits::Mix;

/// A player who only shoots stays between these two distances short of the shot's range.
const AFAR_MARGINS_PX: [i32; 2] = [25, 5];
const JUMP_IN_FROM_PX: i32 = 230;
/// A move that hits nothing is used from this near.
const UTILITY_PX: i32 = 90;
/// A runner who is this near a wall jumps over the chaser.
const CORNERED_PX: i32 = 120;
/// The health of whoever faces a plan that starts with a lead.
const TRAILING_HP: i32 = 70;

/// Who presses one side's buttons.
#[derive(Clone, Copy)]
pub enum Player {
    Cpu(Level),
    OneNote(Strategy),
    Mix(Mix),
}

impl Player {
    /// Gives a function to call once before every tick.
    pub fn playing(
        self,
        rules: &Ruleset,
        side: usize,
        seed: u64,
    ) -> Box<dyn FnMut(&Fight) -> Input + '_> {
        match self {
            Self::Cpu(level) => {
                let mut cpu = Cpu::new(side, level, seed);
                Box::new(move |fight| cpu.input(rules, fight))
            }
            Self::Mix(mix) => Box::new(mix.playing(rules, side, seed)),
            Self::OneNote(strategy) => {
                let rng = Rng::new(seed);
                let mut player = OneNote { strategy, side, rng, held: Input::NONE, hold_ticks: 0 };
                Box::new(move |fight| player.input(rules, fight))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    /// Walks in, and uses one move whenever it would reach.
    Repeat(Command),
    /// The same, holding the move to a full charge.
    Charge(Command),
    Block,
    BlockLow,
    /// Keeps at the end of this shot's range.
    ShootFromAfar(MoveIndex),
    Mash,
    /// Walks up, and mashes the attacks.
    WalkAndMash,
    Idle,
    /// Walks in with this move, and cancels it as far as it goes whenever it hits.
    String(Command),
    CrouchWithLead,
    RunWithLead,
    SpecialAndOverclock,
}

impl Strategy {
    pub fn all(rules: &Ruleset) -> Vec<Self> {
        let attacks = rules.heroes().iter().flat_map(|hero| &hero.moves);
        let attacks = attacks.filter(|attack| attack.finisher.is_none() && !attack.is_burst());
        let repeated = attacks.clone().filter(|attack| attack.range_px > 0 || !attack.is_aerial());
        let charged = attacks.clone().filter(|attack| attack.charge.is_some());
        let attacks_with_cancels = attacks.clone().filter(|attack| {
            !attack.cancels.is_empty()
                && matches!(attack.kind, MoveKind::Strike)
                && attack.on_hit.counts_as != Class::Special
        });
        let shots = attacks
            .filter(|attack| attack.shot().is_some() && attack.command() == Some(Command::SPECIAL));
        let longest_shot = shots.max_by_key(|attack| attack.range_px);
        let strings = attacks_with_cancels.filter_map(Move::command).map(Self::String);
        let with_repeats = (repeated.filter_map(Move::command).map(Self::Repeat))
            .chain(charged.filter_map(Move::command).map(Self::Charge))
            .chain(strings)
            .chain([Self::Block, Self::BlockLow, Self::CrouchWithLead, Self::RunWithLead])
            .chain([Self::SpecialAndOverclock])
            .chain(longest_shot.map(|shot| Self::ShootFromAfar(shot.index)))
            .chain([Self::Mash]);
        let mut strategies = Vec::new();
        for strategy in with_repeats {
            if !strategies.contains(&strategy) {
                strategies.push(strategy);
            }
        }
        strategies
    }

    pub fn name(self, rules: &Ruleset) -> String {
        match self {
            Self::Repeat(command) if command.is_aerial() => {
                format!("jumping in: {}", command.without_jump())
            }
            Self::Repeat(command) => format!("walking in: {command}"),
            Self::Charge(command) => format!("walking in: full {command}"),
            Self::Block => "only blocking".into(),
            Self::BlockLow => "only blocking low".into(),
            Self::ShootFromAfar(shot) => format!("{} from afar", rules[shot].name),
            Self::Mash => "random mashing".into(),
            Self::WalkAndMash => "walking up and mashing".into(),
            Self::Idle => "an idle player".into(),
            Self::String(command) => format!("a string from {command}"),
            Self::CrouchWithLead => "crouch-blocking with a lead".into(),
            Self::RunWithLead => "running with a lead".into(),
            Self::SpecialAndOverclock => "special and Overclock".into(),
        }
    }

    /// The health that its opponent starts with.
    pub fn opponents_hp(self) -> i32 {
        if matches!(self, Self::CrouchWithLead | Self::RunWithLead) { TRAILING_HP } else { MAX_HP }
    }

    /// The fighter that it needs, if it needs one.
    pub fn fighter(self) -> Option<FighterIndex> {
        if let Self::ShootFromAfar(shot) = self { Some(shot.fighter) } else { None }
    }
}

pub fn reach_px(attack: &Move) -> i32 {
    if attack.range_px == 0 { UTILITY_PX } else { attack.range_px }
}

/// The buttons that carry a string on, while its latest move has hit.
pub fn confirmed_cancel(rules: &Ruleset, fight: &Fight, side: usize) -> Option<Input> {
    let own = &fight.bodies()[side];
    let next = usual_cancel(rules, fight, side).filter(|_| own.active_move.has_landed())?;
    let press = next.command()?.without_jump().buttons(own.facing());
    Some(if own.held().contains(press) { Input::NONE } else { press })
}

struct OneNote {
    strategy: Strategy,
    side: usize,
    rng: Rng,
    held: Input,
    hold_ticks: u32,
}

impl OneNote {
    fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let own = &fight.bodies()[self.side];
        let offset = fight.nearest_opponent(self.side).unwrap_or(own).position.x - own.position.x;
        let (toward, distance) = (Input::toward(offset), offset.abs());
        // A press needs a release before it, so it comes only on every other tick.
        let press = |attack: Option<&Move>| {
            let is_able = own.attack_wait_ticks() <= 1 && fight.tick().is_multiple_of(2);
            let due = attack.filter(|attack| is_able && distance <= px(reach_px(attack)));
            due.map_or(Input::NONE, |attack| attack.buttons(offset.signum()))
        };
        let enter = |command| press(own.fighter(rules).usual_move(command));
        match self.strategy {
            Strategy::String(_) if let Some(next) = confirmed_cancel(rules, fight, self.side) => {
                next
            }
            Strategy::SpecialAndOverclock
                if own.can_overclock(rules) && !own.held().contains(Input::DASH) =>
            {
                Input::DASH
            }
            Strategy::SpecialAndOverclock => enter(Command::SPECIAL).steered(toward),
            Strategy::RunWithLead => {
                let room = fight.settings().limit_x + own.position.x * offset.signum();
                let is_leaping = own.is_airborne() && own.velocity.x != 0;
                match room < px(CORNERED_PX) && distance < px(CORNERED_PX) {
                    _ if is_leaping => Input::toward(own.velocity.x),
                    true => toward | Input::JUMP,
                    false => toward.mirrored(),
                }
            }
            Strategy::Idle => Input::NONE,
            Strategy::WalkAndMash if distance > px(UTILITY_PX) => toward,
            Strategy::WalkAndMash => self.mash(Input::ATTACKS, [toward, Input::NONE]),
            Strategy::Repeat(command) | Strategy::String(command)
                if command.is_aerial() && distance <= px(JUMP_IN_FROM_PX) =>
            {
                let low_enough = own.velocity.y < 0 || own.position.y < px(70);
                (Input::JUMP | if low_enough { enter(command) } else { Input::NONE })
                    .steered(toward)
            }
            Strategy::Charge(command)
                if own.current_move(rules).is_some() && !own.active_move.is_fully_charged() =>
            {
                command.buttons(own.facing())
            }
            Strategy::Repeat(command) | Strategy::Charge(command) | Strategy::String(command) => {
                enter(command).steered(toward)
            }
            Strategy::Block => Input::BLOCK,
            Strategy::BlockLow | Strategy::CrouchWithLead => Input::BLOCK | Input::CROUCH,
            Strategy::ShootFromAfar(shot) => {
                let [too_near, too_far] =
                    AFAR_MARGINS_PX.map(|margin| px(rules[shot].range_px - margin));
                match press(Some(&rules[shot])) {
                    pressed if distance < too_near => pressed.steered(toward.mirrored()),
                    Input::NONE if distance > too_far => toward,
                    pressed => pressed,
                }
            }
            Strategy::Mash => {
                let directions = [toward, toward, toward.mirrored(), Input::NONE];
                self.mash(rules.buttons - Input::DIRECTIONS, directions)
            }
        }
    }

    /// Any one of `buttons` about ten times a second, with any one of `directions`.
    fn mash<const N: usize>(&mut self, buttons: Input, directions: [Input; N]) -> Input {
        if self.hold_ticks == 0 {
            let buttons: Vec<_> = buttons.iter().collect();
            self.held = self.rng.pick(&directions) | self.rng.pick(&buttons);
            self.hold_ticks = 6 + self.rng.below(12);
        }
        self.hold_ticks -= 1;
        self.held
    }
}
