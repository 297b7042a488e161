//! Why something was refused, for the player. The errors' own sentences are English, for logs and scripts.

use clash_shared::{
    daily::BadClaim,
    ghost::BadGhost,
    replay::{BadReplay, MAX_BYTES},
    requests::{Answer, Decline},
    room::Refusal,
    ruleset::BadRules,
};

use super::tr;

pub fn refusal(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::RoomFull => tr!("refusal-room-full"),
        Refusal::BadCode => tr!("refusal-bad-code"),
        Refusal::WrongVersion => tr!("refusal-wrong-version"),
        Refusal::Replaced => tr!("refusal-replaced"),
        Refusal::ServerFull => tr!("refusal-server-full"),
        Refusal::TooManyConnections => tr!("refusal-too-many-connections"),
        Refusal::BadMessage => tr!("refusal-bad-message"),
        Refusal::TooManyAttempts => tr!("refusal-too-many-attempts"),
        Refusal::MessageTooLarge => tr!("refusal-message-too-large"),
        Refusal::TooManyMessages => tr!("refusal-too-many-messages"),
        Refusal::TooMuchData => tr!("refusal-too-much-data"),
        Refusal::NoBots => tr!("refusal-no-bots"),
        Refusal::Revoked => tr!("refusal-revoked"),
        Refusal::Locked => tr!("refusal-locked"),
        Refusal::Removed => tr!("refusal-removed"),
        Refusal::Idle => tr!("refusal-idle"),
    }
}

pub fn bad_replay(refusal: BadReplay) -> String {
    match refusal {
        BadReplay::NotAReplay => tr!("bad-replay-not-one").into(),
        BadReplay::TooLarge => tr!("bad-replay-too-large", kib = MAX_BYTES / 1024),
        BadReplay::TooLong => tr!("bad-replay-too-long").into(),
        BadReplay::Truncated => tr!("bad-replay-cut-short").into(),
        BadReplay::Altered => tr!("bad-replay-damaged").into(),
        BadReplay::Newer => tr!("bad-replay-newer").into(),
        BadReplay::OtherRules(rules) => tr!("bad-replay-other-rules", rules = rules.to_string()),
        BadReplay::Diverges(tick) => tr!("bad-replay-diverges", tick = tick),
    }
}

pub fn bad_claim(refusal: BadClaim) -> &'static str {
    match refusal {
        BadClaim::OtherRun => tr!("daily-other-run"),
        BadClaim::OtherScore => tr!("daily-other-score"),
    }
}

/// The cause is in English, as the names in a pack's files are.
pub fn bad_pack(BadRules { file, line, cause }: &BadRules) -> String {
    match *line {
        Some(line) => {
            tr!("packs-bad-line", file = &**file, line = line.to_string(), cause = &**cause)
        }
        None => format!("{file}: {cause}"),
    }
}

pub fn unreadable(file: &str, cause: &str) -> String {
    tr!("storage-unreadable", file = file, cause = cause)
}

pub fn bad_ghost(refusal: BadGhost) -> &'static str {
    match refusal {
        BadGhost::TooLarge => tr!("ghosts-too-large"),
        BadGhost::Damaged => tr!("ghosts-damaged"),
        BadGhost::Newer => tr!("ghosts-newer"),
    }
}

/// For any answer but the one that was wanted.
pub fn decline(answer: &Answer) -> &'static str {
    let Answer::Declined(decline) = answer else { return tr!("decline-unavailable") };
    match decline {
        Decline::Unavailable => tr!("decline-unavailable"),
        Decline::TooOften => tr!("decline-too-often"),
        Decline::TooLarge => tr!("decline-too-large"),
        Decline::Unreadable => tr!("refusal-bad-message"),
        Decline::Full => tr!("decline-full"),
        Decline::Gone => tr!("decline-gone"),
        Decline::Unproved => tr!("decline-unproved"),
        Decline::Copied => tr!("decline-copied"),
        Decline::TooLow => tr!("decline-too-low"),
    }
}
