//! A bot in a match that runs in real time, and so cannot wait for it.
//!
//! All that a decision may know is already past when the one before it is made. So the bot is asked then, and has
//! a whole decision's time to answer in, while its buttons come no later than they do in the lab.

use std::{fmt, time::Duration};

use clash_shared::{
    fight::{Fight, Outcome},
    input::Input,
    player::{DECISION_TICKS, Seat, Stroke, View},
    ruleset::Ruleset,
    units::TICKS_PER_SECOND,
};

use super::{Bot, BotPlayer};

/// A game that is catching up plays several decisions in one frame, and a quick bot can still answer each.
const GRACE: Duration = Duration::from_millis(2);

pub struct LiveSeat {
    seat: Seat,
    player: BotPlayer,
    /// Whether the answer that the bot owes, if it owes one, is for this match.
    has_asked: bool,
}

/// How many of a match's decisions had no answer in time.
#[derive(Clone, Copy, Default)]
pub struct Lateness {
    late: u32,
    decisions: u32,
}

impl Bot {
    pub fn live(&self, side: usize, seed: u64) -> LiveSeat {
        LiveSeat { seat: Seat::new(side, seed), player: self.player(side), has_asked: false }
    }

    /// Tells it how its live match has ended, and gives how late it was, if it ever was.
    pub fn finish_live(&self, side: usize, result: Outcome) -> Option<Lateness> {
        let seating = self.state().seatings;
        self.tell_result(result, side, seating);
        Some(std::mem::take(&mut self.state().lateness)).filter(|lateness| lateness.late > 0)
    }
}

impl LiveSeat {
    /// The buttons for the fight's next tick. Call it once before every tick.
    pub fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let tick = fight.tick();
        if tick.is_multiple_of(DECISION_TICKS) {
            let (player, has_asked) = (&mut self.player, self.has_asked);
            let stroke =
                self.seat.view(rules, tick).and_then(|view| collect(player, &view, has_asked));
            self.seat.play(tick, stroke.unwrap_or_default());
            if let Some(next) = self.seat.view(rules, tick + DECISION_TICKS) {
                player.bot.clone().attempt(|program| {
                    // A slow bot skips decisions, so that its lines never pile up.
                    if !program.owes_answer() {
                        program.ask(player.line(&next));
                        self.has_asked = true;
                    }
                    Ok(())
                });
            }
        }
        self.seat.input(rules, fight)
    }
}

/// The stroke for this decision. The buttons stay as they are until the answer comes, and a bot that has failed has none.
fn collect(player: &mut BotPlayer, view: &View, has_asked: bool) -> Option<Stroke> {
    let bot = player.bot.clone();
    let stroke = bot.attempt(|program| {
        let answer = program.answer_within(GRACE)?.filter(|_| has_asked);
        answer.map(|answer| player.stroke(view, &answer)).transpose()
    })?;
    let lateness = &mut bot.state().lateness;
    lateness.decisions += 1;
    lateness.late += u32::from(stroke.is_none());
    Some(stroke.unwrap_or(view.hands.hold()))
}

impl fmt::Display for Lateness {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self { late, decisions }, ms) =
            (self, 1000 * DECISION_TICKS / TICKS_PER_SECOND as u32);
        if late == decisions {
            let causes = "It may still be loading, be too slow, or not flush its output.";
            return write!(formatter, "The bot gave no answer in this match. {causes}");
        }
        write!(
            formatter,
            "The bot was too slow for {late} of {decisions} decisions, and its buttons stayed as they were. It has {ms} ms for each."
        )
    }
}
