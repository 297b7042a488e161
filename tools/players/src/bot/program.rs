//! A bot's process. Its pipes are worked by a thread of their own, so that one that is stuck can be given up on.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;
#[cfg(unix)]
use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use wait_timeout::ChildExt;

/// Its first answer may take this long, as it may have much to load.
const FIRST_PATIENCE: Duration = Duration::from_secs(30);
const PATIENCE: Duration = Duration::from_secs(10);
/// Once its input is closed, it has this long to end by itself.
const PARTING: Duration = Duration::from_secs(2);
/// A program whose pipes have closed has its exit status within this. A match may be waiting meanwhile.
const EXITING: Duration = Duration::from_millis(100);
const MAX_ANSWER_BYTES: u64 = 256;

pub struct Program {
    child: Child,
    /// Each line, and whether it is to be answered. Dropping this closes the program's input.
    lines: Option<Sender<(String, bool)>>,
    answers: Receiver<io::Result<Vec<u8>>>,
    /// When the answer that it owes is given up on.
    deadline: Option<Instant>,
    has_answered: bool,
}

impl Program {
    pub fn start(command: &str) -> anyhow::Result<Self> {
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let mut shell = Command::new(shell);
        // In a group of its own it does not hear Ctrl-C, and can be ended together with whatever it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        let started =
            shell.args([flag, command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            started.with_context(|| format!("the bot `{command}` cannot be started"))?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("they are piped");
        let ((lines, waiting), (answered, answers)) =
            (mpsc::channel::<(String, bool)>(), mpsc::channel());
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            waiting.into_iter().try_for_each(|(line, is_answered)| {
                match exchange(&mut input, is_answered.then_some(&mut output), line) {
                    Ok(_) if !is_answered => Ok(()),
                    outcome => answered.send(outcome),
                }
            })
        });
        Ok(Self { child, lines: Some(lines), answers, deadline: None, has_answered: false })
    }

    /// Fails if it has ended before its first answer, as one whose command is wrong does. Here and below, an error
    /// is the end of a sentence about the bot.
    pub fn check_started(&mut self) -> Result<(), String> {
        let is_waiting = !self.has_answered && !self.owes_answer();
        match self.child.try_wait() {
            Ok(Some(_)) if is_waiting => Err(self.how_it_ended()),
            _ => Ok(()),
        }
    }

    pub fn ask(&mut self, line: String) {
        self.deadline = Some(Instant::now() + self.patience());
        self.send(line, true);
    }

    pub fn tell(&mut self, line: String) {
        self.send(line, false);
    }

    pub fn owes_answer(&self) -> bool {
        self.deadline.is_some()
    }

    /// Gives `None` if it owes no answer, or has not given it in this time.
    pub fn answer_within(&mut self, time: Duration) -> Result<Option<String>, String> {
        let Some(deadline) = self.deadline else { return Ok(None) };
        let left = deadline.saturating_duration_since(Instant::now());
        match self.answers.recv_timeout(time.min(left)) {
            Ok(Ok(answer)) if answer.ends_with(b"\n") => {
                (self.deadline, self.has_answered) = (None, true);
                Ok(Some(String::from_utf8_lossy(&answer).into()))
            }
            Ok(Ok(answer)) if answer.len() as u64 == MAX_ANSWER_BYTES => {
                Err(format!("printed a line of {MAX_ANSWER_BYTES} bytes or more"))
            }
            Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
            Ok(_) | Err(RecvTimeoutError::Disconnected) => Err(self.how_it_ended()),
            Err(RecvTimeoutError::Timeout) if time < left => Ok(None),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer in {} s; it must read each line, print one, and flush its output",
                self.patience().as_secs()
            )),
        }
    }

    fn patience(&self) -> Duration {
        if self.has_answered { PATIENCE } else { FIRST_PATIENCE }
    }

    fn send(&self, line: String, is_answered: bool) {
        if let Some(lines) = &self.lines {
            // If the thread is gone, so are the answers, and the next wait for one reports that.
            let _ = lines.send((line, is_answered));
        }
    }

    fn how_it_ended(&mut self) -> String {
        match self.child.wait_timeout(EXITING) {
            Ok(Some(status)) => format!("ended before its matches did, with {status}"),
            _ => "closed its input or output before its matches were over".into(),
        }
    }
}

fn exchange(
    input: &mut ChildStdin,
    output: Option<&mut BufReader<ChildStdout>>,
    line: String,
) -> io::Result<Vec<u8>> {
    input.write_all((line + "\n").as_bytes())?;
    let mut answer = Vec::new();
    if let Some(output) = output {
        output.take(MAX_ANSWER_BYTES).read_until(b'\n', &mut answer)?;
        if answer.ends_with(b"\n") && !output.buffer().is_empty() {
            let cause = "printed more than one line for a decision, or answered a result";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
    }
    Ok(answer)
}

impl Drop for Program {
    fn drop(&mut self) {
        self.lines = None;
        if !matches!(self.child.wait_timeout(PARTING), Ok(Some(_))) {
            // It may have ended just now, and there is nothing more to do about it either way.
            #[cfg(unix)]
            let _ = killpg(Pid::from_raw(self.child.id().cast_signed()), Signal::SIGKILL);
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
