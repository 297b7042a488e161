//! What every command does alike: bad input gets one line that names the cause, and a non-zero exit.

use std::{error::Error, fmt, io, process::ExitCode};

use clap::{Parser, error::ErrorKind};

const BAD_USAGE: u8 = 2;

/// Parses the command line, runs `command` with it, and reports whatever went wrong.
pub fn run<Args: Parser>(command: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if is_help(&error) => error.exit(),
        Err(error) => {
            eprintln!("{}", first_paragraph(&error.to_string()));
            return ExitCode::from(BAD_USAGE);
        }
    };
    match command(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if error.is::<InvalidValue>() { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

/// A flag whose value can be checked only after parsing, as a fighter's name depends on the rules. It
/// is reported as the parser's own errors are.
#[derive(Debug)]
pub struct InvalidValue(String);

impl InvalidValue {
    pub fn new(flag: &str, value: &str, cause: impl fmt::Display) -> Self {
        Self(format!("invalid value '{}' for '{flag}': {cause}", value.escape_debug()))
    }
}

impl fmt::Display for InvalidValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Error for InvalidValue {}

fn is_help(error: &clap::Error) -> bool {
    !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
}

/// clap goes on to tips and usage after a blank line, and may spread the cause over several.
fn first_paragraph(message: &str) -> String {
    let lines = message.lines().map(str::trim).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

/// Piping into `head` is no failure.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
