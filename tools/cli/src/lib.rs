//! What every command does alike: bad input gets one line that names the cause, and a non-zero exit.

use std::{env, error::Error, fmt, io, process::ExitCode};

use clap::{Arg, Parser, error::ErrorKind};

const BAD_USAGE: u8 = 2;
/// An error often quotes the input that caused it, which may be of any size.
const MAX_LINE_CHARS: usize = 600;

/// Parses the command line, runs `command` with it, and reports whatever went wrong.
pub fn run<Args: Parser>(command: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    let args = match parse() {
        Ok(args) => args,
        Err(error) if is_help(&error) => error.exit(),
        Err(error) => {
            let is_unknown = error.kind() == ErrorKind::UnknownArgument;
            let advice = if is_unknown { "; --help lists them all" } else { "" };
            eprintln!("{}{advice}", shortened(&first_paragraph(&error.to_string())));
            return ExitCode::from(BAD_USAGE);
        }
    };
    match command(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", shortened(&format!("{error:#}")));
            if error.is::<InvalidValue>() { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

/// A variable that is set but empty counts as unset, as it does in a shell or a Compose file.
fn parse<Args: Parser>() -> Result<Args, clap::Error> {
    let is_blank = |arg: &Arg| {
        arg.get_env()
            .and_then(env::var_os)
            .is_some_and(|value| value.as_encoded_bytes().trim_ascii().is_empty())
    };
    let mut command =
        Args::command().mut_args(|arg| if is_blank(&arg) { arg.env(None) } else { arg });
    let matches = command.try_get_matches_from_mut(env::args_os())?;
    Args::from_arg_matches(&matches).map_err(|error| error.format(&mut command))
}

/// Cuts the middle out of a long line, since its start says where the fault is and its end says why.
fn shortened(message: &str) -> String {
    let shorten = |line: &str| {
        let start = line.char_indices().nth(MAX_LINE_CHARS / 2).map(|(at, _)| at);
        let end = line.char_indices().nth_back(MAX_LINE_CHARS / 2).map(|(at, _)| at);
        match start.zip(end) {
            Some((start, end)) if start < end => format!("{}…{}", &line[..start], &line[end..]),
            _ => line.to_owned(),
        }
    };
    message.lines().map(shorten).collect::<Vec<_>>().join("\n")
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
