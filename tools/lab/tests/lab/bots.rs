//! `bot:COMMAND`, with shell scripts as the bots.

#![cfg(unix)]

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::*;

/// A bot that notes each start, keeps every line that it reads, and runs `answer` for each decision.
struct Bot(TempDir);

impl Bot {
    fn answering(answer: &str) -> Self {
        let bot = Self(tempfile::tempdir().unwrap());
        let (path, folder) = (bot.0.path().join("bot"), bot.0.path().display());
        let script = format!(
            "cd {folder}; echo >> starts
            while read -r line; do
                printf '%s\\n' \"$line\" >&3
                case $line in *'\"result\":null'*) {answer};; esac
            done 3>> lines"
        );
        fs::write(&path, script).unwrap();
        bot
    }

    /// It has a tab for a space, since the harness splits at spaces.
    fn player(&self) -> String {
        format!("bot:sh\t{}", self.0.path().join("bot").display())
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn lines(&self) -> Vec<Value> {
        self.read("lines").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_bot_is_started_once_reads_a_line_for_each_decision_and_one_for_each_result() {
    let bot = Bot::answering("echo 'Toward  PUNCH'");
    let standing =
        lines(&format!("versus {} script:idle --matches 2 --json", bot.player()), "").remove(0);
    assert!(standing["wins"] == 2 && standing["timeouts"] == 0, "{standing}");
    assert_eq!(bot.read("starts"), "\n");

    let lines = bot.lines();
    let matches: Vec<_> = lines.split_inclusive(|line| !line["result"].is_null()).collect();
    assert_eq!(matches.len(), 2);
    for (lines, (side, toward)) in matches.into_iter().zip([("p1", "right"), ("p2", "left")]) {
        let (result, decisions) = lines.split_last().unwrap();
        assert!(result["result"] == side && result["won"] == true);
        assert!(
            decisions
                .iter()
                .zip(4..)
                .all(|(line, number)| line["tick"] == 8 * number && line["side"] == side)
        );
        let (first, punch) = (&decisions[0], &decisions[0]["own"]["moves"][0]);
        assert!(
            first["distance"] == 480 && first["toward"] == toward && first["opponent"]["hp"] == 100
        );
        assert!(punch["command"] == "punch" && punch["damage"] == 8 && punch["startup_ticks"] == 8);
        assert!(decisions.iter().any(|line| line["own"]["move"]["landed"] == true));
    }
}

#[test]
fn the_trained_network_throws_a_blocker() {
    // One who blocks standing is simply swept.
    let bot = Bot::answering("echo block+crouch");
    lines(&format!("versus {NETWORK} {} --matches 12 --json", bot.player()), "");
    let lines = bot.lines();
    let is_held = |line: &Value| line["own"]["state"] == "held";
    let matches = lines.split_inclusive(|line| !line["result"].is_null());
    let with_a_throw = matches.filter(|lines| lines.iter().any(is_held)).count();
    assert!(with_a_throw >= 6, "{with_a_throw}");
}

#[test]
fn a_bot_plays_both_sides_of_meta_and_can_be_trained_against() {
    let bot = Bot::answering("printf 'toward+kick\\r\\n'");
    let (player, folder) = (bot.player(), bot.0.path().display());
    let rules = crate::altered::write(&bot.0.path().join("rules"), "", "body.hp = 1");
    lines(
        &format!("meta {player} --rules {rules} --matches 1 --runs 0 --replays {folder} --json"),
        "",
    );
    assert_eq!(bot.lines().iter().filter(|line| !line["result"].is_null()).count(), 2 * 21);
    assert!(
        lab(&format!("learn {folder}/out --seconds 1 --against {player}"), b"").status.success()
    );
    assert_eq!(bot.read("starts"), "\n\n");
}

#[test]
fn a_bot_that_fails_ends_the_command_with_the_cause() {
    for (answer, cause) in [
        ("echo dance", "answered \"dance\", but \"dance\" is not a button"),
        ("printf 'kick\\nkick\\n'", "more than one line"),
        ("exit 3", "ended before its matches did, with exit status: 3"),
        ("printf '%0300d' 0", "a line of 256 bytes or more"),
        ("[ $once ] || echo hold; once=1", "gave no answer in 10 s"),
    ] {
        let bot = Bot::answering(answer);
        assert_refused(&format!("versus {} script:idle", bot.player()), "", cause);
    }
}
