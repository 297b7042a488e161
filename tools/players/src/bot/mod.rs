//! An outside program as a player. For each decision it reads a line of JSON, and prints a line of buttons.

mod line;
mod live;
mod program;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::{anyhow, bail};
use clash_shared::{
    fight::Outcome,
    input::Input,
    network::{Action, Mind},
    player::{Player, Stroke, View},
};

use crate::{features, parse_buttons};
use live::Lateness;
use program::Program;

/// It is started once, and every match that it plays shares it.
#[derive(Clone)]
pub struct Bot(Arc<Mutex<State>>);

struct State {
    command: String,
    program: Program,
    /// After its first failure, it is asked nothing more.
    failure: Option<String>,
    seatings: u64,
    /// Of the match that it is playing in real time.
    lateness: Lateness,
}

#[derive(Clone)]
pub struct BotPlayer {
    bot: Bot,
    side: usize,
    /// Tells its matches apart, where they are played at once.
    seating: u64,
    has_decided: bool,
    mind: Mind,
}

impl Bot {
    pub fn start(command: &str) -> anyhow::Result<Self> {
        if command.trim().is_empty() {
            bail!("bot: needs a command after it, as in \"bot:python3 my_bot.py\"");
        }
        let (program, lateness) = (Program::start(command)?, Lateness::default());
        Ok(Self(Arc::new(Mutex::new(State {
            command: command.into(),
            program,
            failure: None,
            seatings: 0,
            lateness,
        }))))
    }

    pub fn player(&self, side: usize) -> BotPlayer {
        let mut state = self.state();
        state.seatings += 1;
        let (seating, mind) = (state.seatings, Mind::default());
        BotPlayer { bot: self.clone(), side, seating, has_decided: false, mind }
    }

    pub fn check(&self) -> anyhow::Result<()> {
        self.attempt(Program::check_started);
        let State { command, failure, .. } = &*self.state();
        failure.as_ref().map_or(Ok(()), |cause| Err(anyhow!("the bot `{command}` {cause}")))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `None`, and keeps the cause, if the program fails.
    fn attempt<T>(&self, action: impl FnOnce(&mut Program) -> Result<T, String>) -> Option<T> {
        let State { program, failure: failure @ None, .. } = &mut *self.state() else {
            return None;
        };
        action(program).map_err(|cause| *failure = Some(cause)).ok()
    }

    fn tell_result(&self, result: Outcome, side: usize, seating: u64) {
        if let State { program, failure: None, .. } = &mut *self.state() {
            program.tell(line::of_result(result, side, seating));
        }
    }
}

impl BotPlayer {
    fn line(&mut self, view: &View) -> String {
        let is_first = !std::mem::replace(&mut self.has_decided, true);
        line::of_view(view, &features(&self.mind.observe_always(view)), self.seating, is_first)
    }

    /// An answer is buttons as in a script, or nothing. It may also use `toward` and `away`, or be `hold` alone.
    fn stroke(&mut self, view: &View, answer: &str) -> Result<Stroke, String> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == '+';
        let words = answer.trim_start_matches('\u{feff}').split(is_gap);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if matches!(words[..], [word] if word.eq_ignore_ascii_case("hold")) {
            return Ok(view.hands.hold());
        }
        let toward = Input::toward(view.toward());
        let buttons = parse_buttons(&words, &[("toward", toward), ("away", toward.mirrored())])
            .map_err(|error| format!("answered {:?}, but {error}, or hold alone", answer.trim()))?;
        // Its observation holds its own last actions.
        let facing = if toward == Input::RIGHT { buttons } else { buttons.mirrored() };
        self.mind.act(view, Action::nearest(facing));
        Ok(view.hands.press(buttons))
    }
}

impl Player for BotPlayer {
    fn decide(&mut self, view: &View) -> Stroke {
        let stroke = self.bot.clone().attempt(|program| {
            program.ask(self.line(view));
            let answer = program.answer_within(Duration::MAX)?.unwrap_or_default();
            self.stroke(view, &answer)
        });
        stroke.unwrap_or_default()
    }

    fn finish(&mut self, result: Outcome) {
        self.bot.tell_result(result, self.side, self.seating);
    }
}
