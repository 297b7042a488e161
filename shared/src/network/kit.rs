//! A fighter as a network knows it: by what its moves do, and never by name.

use super::observation::scaled;
use crate::{
    input::Input,
    player::MoveDescription,
    ruleset::{Command, Fighter, FighterIndex, Move, MoveIndex, Situation},
};

/// The commands whose reach and readiness it is shown. In the air, the first four are the air's.
const OPTIONS: [Command; 10] = [
    Command::PUNCH,
    Command::KICK,
    Command::SPECIAL,
    Command::HEAVY,
    Command::KICK.during(Situation::CROUCH),
    Command::HEAVY.during(Situation::CROUCH),
    Command::SPECIAL.during(Situation::CROUCH),
    Command::KICK.during(Situation::DASH),
    Command::THROW,
    Command::SIGNATURE,
];
/// Four buttons and the rest, by four ways of pressing them and the rest.
pub const ROLES: usize = 5 * 5;

/// It is worked out once for a match.
#[derive(Clone)]
pub struct Kit {
    pub fighter: FighterIndex,
    /// By slot, each with its role.
    moves: Vec<(MoveDescription, usize)>,
    /// The move that each of [`OPTIONS`] performs on the floor, in the air, and on the floor in a stance.
    pub options: [[Option<MoveIndex>; OPTIONS.len()]; 3],
    pub finisher: Option<MoveIndex>,
    /// What sets it apart for someone who faces it.
    pub outline: [i8; 11],
    /// What its player needs besides, to choose between its moves.
    pub details: [i8; 8],
}

impl Kit {
    pub fn of(fighter: &Fighter) -> Self {
        let on_floor = OPTIONS.map(|command| fighter.usual_move(command));
        let in_air = OPTIONS.map(|command| {
            let is_plain = command.situation.is_empty();
            fighter.usual_move(command.during(Situation::JUMP)).filter(|_| is_plain)
        });
        let in_stance = OPTIONS.map(|command| {
            fighter
                .moves_for(command)
                .find(|attack| !attack.is_follow_up && attack.finisher.is_none())
        });
        let [punch, kick, special, heavy, sweep, launcher, _, _, throw, signature] =
            on_floor.map(|attack| attack.map(MoveDescription::of));
        let number = |attack: Option<MoveDescription>, read: fn(MoveDescription) -> i32, unit| {
            scaled(attack.map_or(0, read), unit)
        };
        let damage = |attack| number(attack, |attack| attack.damage - 12, 8);
        let second_jump = Command { situation: Situation::JUMP, button: Input::JUMP };
        let describe = |attack| (MoveDescription::of(attack), role(attack));
        Self {
            fighter: fighter.index,
            moves: fighter.moves.iter().map(describe).collect(),
            options: [on_floor, in_air, in_stance]
                .map(|moves| moves.map(|attack| Some(attack?.index))),
            finisher: fighter.finishers().next().map(|attack| attack.index),
            outline: [
                scaled(fighter.walk_px_per_s - 300, 60),
                scaled(fighter.jump_px_per_s * 1000 / fighter.gravity_px_per_s2 - 400, 60),
                scaled(fighter.move_with(second_jump).is_some().into(), 1),
                number(kick, |kick| kick.range_px - 95, 20),
                number(special, |special| special.range_px - 150, 50),
                number(special, |special| special.damage - 20, 8),
                number(
                    special,
                    |special| i32::from(special.is_shot) - 2 * i32::from(special.is_lob),
                    1,
                ),
                number(signature, |signature| signature.range_px, 200),
                number(signature, |signature| signature.travel_px_per_s, 900),
                number(signature, |signature| signature.is_parry.into(), 1),
                number(signature, |signature| signature.is_throw.into(), 1),
            ],
            details: [
                damage(punch),
                damage(kick),
                damage(heavy),
                damage(sweep),
                damage(launcher),
                damage(throw),
                number(kick, |kick| kick.startup_ticks - 15, 6),
                number(special, |special| special.startup_ticks - 30, 6),
            ],
        }
    }

    pub fn described(&self, index: MoveIndex) -> &(MoveDescription, usize) {
        &self.moves[usize::from(index.slot)]
    }
}

/// What kind of command performs a move, as a number below [`ROLES`]. Fighters' moves of one role are alike.
fn role(attack: &Move) -> usize {
    let Some(Command { situation, button }) = attack.command() else { return ROLES - 1 };
    let buttons = [Input::PUNCH, Input::KICK, Input::SPECIAL, Input::HEAVY];
    let ways = [Situation::empty(), Situation::CROUCH, Situation::JUMP, Situation::AWAY];
    let button = buttons.iter().take_while(|&&known| known != button).count();
    let way = ways.iter().take_while(|&&known| known != situation).count();
    way * (buttons.len() + 1) + button
}
