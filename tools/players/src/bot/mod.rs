//! An outside program as a player. For each decision it reads a line of JSON, and prints a line of buttons.

mod line;
mod program;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{anyhow, bail};
use clash_shared::{
    fight::Outcome,
    input::Input,
    player::{Player, Stroke, View},
};

use crate::script::parse_buttons;
use program::Program;

/// It is started once, and every match that it plays shares it.
#[derive(Clone)]
pub struct Bot(Arc<Mutex<State>>);

struct State {
    command: String,
    /// After its first failure, it is asked nothing more.
    program: Result<Program, String>,
    seatings: u64,
}

struct BotPlayer {
    bot: Bot,
    side: usize,
    /// Tells its matches apart, where they are played at once.
    seating: u64,
    has_decided: bool,
}

impl Bot {
    pub fn start(command: &str) -> anyhow::Result<Self> {
        if command.trim().is_empty() {
            bail!("bot: needs a command after it, as in \"bot:python3 my_bot.py\"");
        }
        let program = Ok(Program::start(command)?);
        Ok(Self(Arc::new(Mutex::new(State { command: command.into(), program, seatings: 0 }))))
    }

    pub fn player(&self, side: usize) -> impl Player + 'static {
        let mut state = self.state();
        state.seatings += 1;
        BotPlayer { bot: self.clone(), side, seating: state.seatings, has_decided: false }
    }

    pub fn check(&self) -> anyhow::Result<()> {
        let State { command, program, .. } = &*self.state();
        program.as_ref().map(drop).map_err(|cause| anyhow!("the bot `{command}` {cause}"))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `None`, and keeps the cause, if the program fails.
    fn attempt<T>(&self, action: impl FnOnce(&mut Program) -> Result<T, String>) -> Option<T> {
        let program = &mut self.state().program;
        action(program.as_mut().ok()?).map_err(|cause| *program = Err(cause)).ok()
    }
}

impl Player for BotPlayer {
    fn decide(&mut self, view: &View) -> Stroke {
        let is_first = !std::mem::replace(&mut self.has_decided, true);
        let ask = |program: &mut Program| {
            let answer = program.ask(line::of_view(view, self.seating, is_first))?;
            stroke(view, &answer).map_err(|error| {
                format!("answered {:?}, but {error}, or hold alone", answer.trim())
            })
        };
        self.bot.attempt(ask).unwrap_or_default()
    }

    fn finish(&mut self, result: Outcome) {
        self.bot.attempt(|program| program.tell(line::of_result(result, self.side, self.seating)));
    }
}

/// An answer is buttons as in a script, or nothing. It may also use `toward` and `away`, or be `hold` alone.
fn stroke(view: &View, answer: &str) -> anyhow::Result<Stroke> {
    let is_gap = |letter: char| letter.is_whitespace() || letter == '+';
    let words: Vec<_> = answer
        .trim_start_matches('\u{feff}')
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    if matches!(words[..], [word] if word.eq_ignore_ascii_case("hold")) {
        return Ok(view.hands.hold());
    }
    let toward = Input::toward(view.toward());
    Ok(view.hands.press(parse_buttons(&words, &[("toward", toward), ("away", toward.mirrored())])?))
}
