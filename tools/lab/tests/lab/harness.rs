//! Runs the real command.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use serde_json::Value;

/// From the lab's folder, in which tests run.
pub const NETWORK: &str = "../../networks/rules-3.network";

pub fn lab(args: &str, input: &[u8]) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_clash-lab"))
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its flags exits without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

pub fn lines(args: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let output = lab(args, input.as_ref());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// Panics if the field is missing. As an `Option`, it would compare as less than any limit.
#[track_caller]
pub fn number(field: &Value) -> f64 {
    field.as_f64().unwrap_or_else(|| panic!("{field} is not a number"))
}

#[track_caller]
pub fn assert_refused(args: &str, input: &str, cause: &str) {
    let output = lab(args, input.as_bytes());
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(error.contains(cause) && error.lines().count() == 1 && error.len() < 1000, "{error}");
}
