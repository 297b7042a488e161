//! One-note ways to play, which a CPU worth beating should not lose to. They see the fight with no
//! delay, so they are better at their one note than a person would be.

use clash_shared::{
    cpu::{Cpu, Level},
    fight::Fight,
    input::Input,
    rng::Rng,
    ruleset::{Command, FighterIndex, Move, MoveIndex, Ruleset},
    units::px,
};

/// Someone who only shoots backs away from nearer than the first of these short of the shot's range,
/// and walks in from farther than the second.
const AFAR_MARGINS_PX: [i32; 2] = [25, 5];
const JUMP_IN_FROM_PX: i32 = 230;

/// Who presses one side's buttons.
#[derive(Clone, Copy)]
pub enum Player {
    Cpu(Level),
    OneNote(Strategy),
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
            Self::OneNote(strategy) => {
                let mut player = OneNote {
                    strategy,
                    side,
                    rng: Rng::new(seed),
                    held: Input::NONE,
                    hold_ticks: 0,
                };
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
}

impl Strategy {
    pub fn all(rules: &Ruleset) -> Vec<Self> {
        let attacks = rules.heroes().iter().flat_map(|hero| &hero.moves);
        let attacks = attacks.filter(|attack| attack.finisher.is_none() && attack.range_px > 0);
        let repeated = attacks.clone().filter_map(Move::command).map(Self::Repeat);
        let charged = attacks.clone().filter(|attack| attack.charge.is_some());
        let shots = attacks.filter(|attack| attack.shot().is_some() && !attack.is_aerial());
        let longest_shot = shots.max_by_key(|attack| attack.range_px);
        let with_repeats = repeated
            .chain(charged.filter_map(Move::command).map(Self::Charge))
            .chain([Self::Block, Self::BlockLow])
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
        }
    }

    /// The fighter that it needs, if it needs one.
    pub fn fighter(self) -> Option<FighterIndex> {
        if let Self::ShootFromAfar(shot) = self { Some(shot.fighter) } else { None }
    }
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
            let due = attack.filter(|attack| is_able && distance <= px(attack.range_px));
            due.map_or(Input::NONE, |attack| attack.buttons(offset.signum()))
        };
        let enter = |command| press(own.fighter(rules).usual_move(command));
        match self.strategy {
            Strategy::Repeat(command) if command.is_aerial() && distance <= px(JUMP_IN_FROM_PX) => {
                let low_enough = own.velocity.y < 0 || own.position.y < px(70);
                (Input::JUMP | if low_enough { enter(command) } else { Input::NONE })
                    .steered(toward)
            }
            Strategy::Charge(command)
                if own.current_move(rules).is_some() && !own.active_move.is_fully_charged() =>
            {
                command.buttons(own.facing())
            }
            Strategy::Repeat(command) | Strategy::Charge(command) => enter(command).steered(toward),
            Strategy::Block => Input::BLOCK,
            Strategy::BlockLow => Input::BLOCK | Input::CROUCH,
            Strategy::ShootFromAfar(shot) => {
                let [too_near, too_far] =
                    AFAR_MARGINS_PX.map(|margin| px(rules[shot].range_px - margin));
                match press(Some(&rules[shot])) {
                    pressed if distance < too_near => pressed.steered(toward.mirrored()),
                    Input::NONE if distance > too_far => toward,
                    pressed => pressed,
                }
            }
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
