//! A bot's process. Its pipes are worked by a thread of their own, so that one that is stuck can be given up on.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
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
const MAX_ANSWER_BYTES: u64 = 256;

pub struct Program {
    child: Child,
    /// Each line, and whether it is to be answered. Dropping this closes the program's input.
    lines: Option<Sender<(String, bool)>>,
    answers: Receiver<io::Result<Vec<u8>>>,
    patience: Duration,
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
                answered.send(exchange(&mut input, is_answered.then_some(&mut output), line))
            })
        });
        Ok(Self { child, lines: Some(lines), answers, patience: FIRST_PATIENCE })
    }

    /// An error is the end of a sentence about the bot.
    pub fn ask(&mut self, line: String) -> Result<String, String> {
        match self.send(line, true)? {
            answer if answer.ends_with(b"\n") => Ok(String::from_utf8_lossy(&answer).into()),
            answer if answer.len() as u64 == MAX_ANSWER_BYTES => {
                Err(format!("printed a line of {MAX_ANSWER_BYTES} bytes or more"))
            }
            _ => Err(self.how_it_ended()),
        }
    }

    pub fn tell(&mut self, line: String) -> Result<(), String> {
        self.send(line, false).map(drop)
    }

    fn send(&mut self, line: String, is_answered: bool) -> Result<Vec<u8>, String> {
        if let Some(lines) = &self.lines {
            // If the thread is gone, so are the answers, and that is reported below.
            let _ = lines.send((line, is_answered));
        }
        let patience = std::mem::replace(&mut self.patience, PATIENCE);
        match self.answers.recv_timeout(patience) {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
            Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => Err(self.how_it_ended()),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer in {} s; it must read each line, print one, and flush its output",
                patience.as_secs()
            )),
        }
    }

    fn how_it_ended(&mut self) -> String {
        match self.child.wait_timeout(PARTING) {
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
