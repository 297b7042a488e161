//! What is announced, and in which words.

use bevy::{ecs::system::SystemParam, prelude::*};
use clash_shared::fight::{CounterHit, Event, EventKind, Fight, Outcome, Phase, Roof};

use crate::{
    input::Labels,
    modes::Mode,
    net::{Room, Wait},
    paint::Rgba,
    play::{Bout, Source},
    theme,
};

const FIGHT_BANNER_SECONDS: f32 = 1.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub title: String,
    pub line: String,
    pub(super) color: Rgba,
    /// How long it stays.
    pub(super) seconds: f32,
}

impl Headline {
    fn new(title: impl Into<String>, line: impl Into<String>, color: Rgba, seconds: f32) -> Self {
        Self { title: title.into(), line: line.into(), color, seconds }
    }
}

pub fn waiting(wait: Wait) -> Headline {
    let (title, line, color) = match wait {
        Wait::Connecting => ("CONNECTING".into(), "", theme::CYAN),
        Wait::ForOpponent => (
            "WAITING".into(),
            "The match starts when your opponent is back at the game.",
            theme::CYAN,
        ),
        Wait::ForPlayers => {
            ("WAITING".into(), "The players’ inputs have stopped coming.", theme::CYAN)
        }
        Wait::TooLong => (
            "TOO LONG TO WATCH".into(),
            "Spectators see an hour of a match, or 32,768 changes of input.",
            theme::AMBER,
        ),
        Wait::Countdown { seconds_left } => (
            format!("INTERRUPTED  {seconds_left}"),
            "The fight resumes if your opponent is back in time.",
            theme::AMBER,
        ),
    };
    Headline::new(title, line, color, f32::INFINITY)
}

/// What a banner needs besides the fight, to say how to go again.
#[derive(SystemParam)]
pub struct Banners<'w> {
    mode: Res<'w, Mode>,
    room: Option<Res<'w, Room>>,
    labels: Labels<'w>,
}

impl Banners<'_> {
    pub fn current(&self, bout: &Bout, fight: &Fight) -> Option<Headline> {
        let sequel = || match *self.mode {
            _ if bout.is_watched()
                || self.room.as_ref().is_some_and(|room| room.opponent().is_none()) =>
            {
                String::new()
            }
            Mode::Replay(_) => self.labels.how_to_reset("retry"),
            _ => self.labels.how_to_reset("rematch"),
        };
        banner(bout, fight, sequel)
    }
}

/// In a mirror match the fighter's name does not say who won, so this does.
fn mirror_winner(bout: &Bout, fight: &Fight, outcome: Outcome) -> Option<&'static str> {
    let [first, second] = [0, 1].map(|side| fight.bodies()[side].fighter(bout.rules()).id);
    let side = outcome.winner().filter(|_| first == second)?;
    Some(match bout.sources[side] {
        _ if bout.is_watched() || bout.has_two_people() => ["Player 1 wins", "Player 2 wins"][side],
        Source::Person(_) => "You win",
        Source::Cpu(_) => "The CPU wins",
        _ => "Your opponent wins",
    })
}

fn banner(bout: &Bout, fight: &Fight, sequel: impl FnOnce() -> String) -> Option<Headline> {
    if let Some(roof) = fight.roof() {
        return roof_banner(bout, fight, roof);
    }
    let forever = f32::INFINITY;
    let name = |side: usize| fight.bodies()[side].fighter(bout.rules()).name.to_uppercase();
    Some(match fight.round().phase() {
        Phase::Intro => {
            Headline::new(format!("ROUND {}", fight.round().number), "", theme::CYAN, forever)
        }
        Phase::Live if !bout.announces_start => return None,
        Phase::Live => Headline::new(
            "FIGHT!",
            "Jump and chain attacks in the air.",
            theme::GOLD,
            FIGHT_BANNER_SECONDS,
        ),
        Phase::RoundOver => {
            let outcome = bout.round_outcome(fight)?;
            let line = match outcome.winner() {
                _ if let Some(who) = mirror_winner(bout, fight, outcome) => {
                    format!("{who} the round.")
                }
                Some(side) => {
                    format!("{} takes the round.", fight.bodies()[side].fighter(bout.rules()))
                }
                None => "A draw: the round counts for both.".into(),
            };
            let knocked_out = fight.bodies().iter().any(|body| body.hp == 0);
            Headline::new(if knocked_out { "K.O." } else { "TIME" }, line, theme::PINK, forever)
        }
        Phase::MatchOver => {
            let title = match bout.result(fight)? {
                Outcome::P1 => format!("{} WINS", name(0)),
                Outcome::P2 => format!("{} WINS", name(1)),
                Outcome::Draw => "DRAW".into(),
            };
            let who = mirror_winner(bout, fight, bout.result(fight)?).map(|who| format!("{who}. "));
            let line = (who.unwrap_or_default() + &sequel()).trim_end().to_owned();
            Headline::new(title, line, theme::GOLD, forever)
        }
    })
}

fn roof_banner(bout: &Bout, fight: &Fight, roof: &Roof) -> Option<Headline> {
    let (wave, is_confirmed) =
        (roof.wave(), fight.phase_or_wave_began_tick() < bout.confirmed_ticks);
    let tally = format!(
        "Wave {}  ·  {} points  ·  rank {}",
        wave.0,
        roof.score,
        roof.overall_rank(bout.rules())
    );
    Some(match (fight.result(), roof.cleared_tick()) {
        (Some(_), _) | (_, Some(_)) if !is_confirmed => return None,
        (Some(Outcome::P1), _) => {
            Headline::new("THE ROOF IS CLEAR", tally, theme::GOLD, f32::INFINITY)
        }
        (Some(_), _) => Headline::new("RUN OVER", tally, theme::PINK, f32::INFINITY),
        (None, Some(_)) => Headline::new(format!("WAVE {} CLEAR", wave.0), "", theme::CYAN, 2.9),
        (None, None) => {
            let news =
                wave.newcomers(bout.rules()).map(|enemy| format!("{enemy}: {}", enemy.plays_as));
            let line = news.collect::<Vec<_>>().join("   ");
            let seconds = if line.is_empty() { FIGHT_BANNER_SECONDS } else { 3.2 };
            Headline::new(format!("WAVE {}", wave.0), line, theme::GOLD, seconds)
        }
    })
}

pub fn callout(event: &Event, bout: &Bout, fight: &Fight) -> Option<Headline> {
    let (rules, own) = (bout.rules(), event.by() == bout.own_side());
    Some(match event.kind() {
        EventKind::Read => {
            Headline::new("READ!", "They saw that coming. Change it up.", theme::PINK, 1.3)
        }
        EventKind::Return => Headline::new("RETURNED!", "", theme::GOLD, 0.9),
        // In a crowd these would never stop.
        EventKind::Jump | EventKind::WallBounce | EventKind::Fade if fight.roof().is_some() => {
            return None;
        }
        EventKind::ThrowEscape => Headline::new("ESCAPE", "", theme::GREEN, 0.9),
        EventKind::Block if event.is_parried() => Headline::new("PARRY", "", theme::GOLD, 1.0),
        EventKind::Hit if event.is_throw() => Headline::new("THROW", "", theme::GREEN, 0.8),
        EventKind::Attack if let Some(callout) = &rules.animation(event.move_index).callout => {
            Headline::new(&callout.title, &callout.line, theme::VIOLET, 0.8)
        }
        EventKind::Hit => match event.combo(rules) {
            Some(combo) => {
                Headline::new(&combo.name, format!("+{} damage", combo.bonus), theme::GOLD, 1.2)
            }
            None if let Some(counter_hit) =
                event.counter_hit().filter(|_| fight.roof().is_none()) =>
            {
                let title = if counter_hit == CounterHit::Counter { "COUNTER" } else { "PUNISH" };
                Headline::new(title, "", theme::PINK, 0.9)
            }
            None if !rules[event.move_index].on_hit.ends_combo
                && fight.bodies()[event.target()].combo_taken.lifts > 1 =>
            {
                Headline::new(
                    format!("JUGGLE ×{}", fight.bodies()[event.target()].combo_taken.lifts),
                    "",
                    theme::CYAN,
                    0.8,
                )
            }
            None => return None,
        },
        EventKind::Attack if rules[event.move_index].finisher.is_some() => {
            Headline::new(event.move_name(rules).to_uppercase(), "Finisher", theme::PINK, 1.6)
        }
        EventKind::GuardBreak => Headline::new("GUARD BREAK", "", theme::PINK, 1.0),
        EventKind::Overclock => Headline::new("OVERCLOCK", "", theme::VIOLET, 0.9),
        EventKind::WallBounce => Headline::new("WALL BOUNCE", "", theme::CYAN, 0.8),
        EventKind::Jump if own => Headline::new("AIRBORNE", "", theme::CYAN, 0.6),
        EventKind::Fade => {
            let callout = rules.animation(event.move_index).fade_callout.as_ref()?;
            Headline::new(&callout.title, &callout.line, theme::AMBER, 1.5)
        }
        _ => return None,
    })
}
