//! What every command gives back: results on stdout, messages on stderr, and an exit code.
//!
//! File names and files' contents are quoted in both streams, so nothing here passes on a control
//! character, which could steer the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};

/// The exit code for bad input or usage.
const BAD_INPUT: u8 = 2;

/// A command's answer to its question. Bad input is an error, not a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exit code 0.
    Yes,
    /// Exit code 1: invalid, infeasible or refused.
    No,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Parses the command line, or exits with the help or with what is wrong.
pub fn arguments<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        note(error.render().to_string().trim_end());
        process::exit(BAD_INPUT.into())
    })
}

/// The exit code for how a command ended. An error is reported first.
pub fn exit(ending: Result<Verdict, impl Display>) -> ExitCode {
    match ending {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::FAILURE,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// Prints a result and a newline. A closed pipe is no error, so the exit code still tells the verdict.
pub fn print(result: impl Display) -> io::Result<()> {
    match writeln!(io::stdout().lock(), "{}", harmless(result)) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Prints a message and a newline to stderr. Unlike `eprintln!`, it survives a failed write.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{}", harmless(message));
}

/// Spells out each control character but tab and newline. The spelling is JSON's, so a line of
/// JSON keeps its meaning.
///
/// ```
/// assert_eq!(terminal::harmless("a\x1b[2J\r\u{9b}\n"), "a\\u001b[2J\\u000d\\u009b\n");
/// ```
pub fn harmless(text: impl Display) -> String {
    let mut safe = String::new();
    for character in text.to_string().chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}
