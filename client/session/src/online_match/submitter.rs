//! Decides when the referee is sent the next part of a match's transcript.

use std::time::Duration;

use clash_shared::{referee::Transcript, room::ClientMessage};

/// A submission is sent this often even if it is empty, to show the referee that this game is
/// running.
const INTERVAL: Duration = Duration::from_millis(250);
/// After a restart the server needs the whole match again. The wait after each message is this
/// long, plus `CATCH_UP_PER_RUN` for each run in it, which keeps the rate under 10 KiB a second.
const CATCH_UP_INTERVAL: Duration = Duration::from_millis(50);
const CATCH_UP_PER_RUN: Duration = Duration::from_millis(1);
const MAX_TICKS: u32 = 600;

/// What has been sent on one connection.
#[derive(Default)]
pub struct Submitter {
    /// How many ticks have been sent of our own inputs, and of the opponent's.
    sent_ticks: [u32; 2],
    since_last: Duration,
    last_runs: u32,
    has_reported: bool,
}

impl Submitter {
    pub fn skip_to(&mut self, ticks: [u32; 2]) {
        self.sent_ticks = [0, 1].map(|log| self.sent_ticks[log].max(ticks[log]));
    }

    pub fn take_due(
        &mut self,
        elapsed: Duration,
        transcript: &Transcript,
        checksum: Option<(u32, u64)>,
        has_stopped: bool,
    ) -> Vec<ClientMessage> {
        self.since_last += elapsed;
        let unsent = |sent: [u32; 2]| {
            transcript
                .own
                .ticks()
                .saturating_sub(sent[0])
                .max(transcript.heard.ticks().saturating_sub(sent[1]))
        };
        let must_report = has_stopped && !self.has_reported;
        let is_urgent = unsent(self.sent_ticks) > MAX_TICKS || must_report;
        if self.since_last
            < if is_urgent {
                CATCH_UP_INTERVAL + CATCH_UP_PER_RUN * self.last_runs
            } else {
                INTERVAL
            }
        {
            return Vec::new();
        }
        let mut submission = transcript.submission(self.sent_ticks, MAX_TICKS);
        submission.checksum = checksum;
        self.last_runs = (submission.own.runs.len() + submission.heard.runs.len()) as u32;
        (self.sent_ticks, self.since_last) =
            ([submission.own.end(), submission.heard.end()], Duration::ZERO);
        let mut messages = vec![ClientMessage::Submit(Box::new(submission))];
        if must_report && unsent(self.sent_ticks) == 0 {
            self.has_reported = true;
            messages.push(ClientMessage::Report { number: transcript.number });
        }
        messages
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::input::Input;

    use super::*;

    const FRAME: Duration = Duration::from_millis(10);

    /// Ten minutes in which both players change their input on every tick.
    fn mashed() -> Transcript {
        let mut transcript = Transcript::new(7, 0, 0);
        for input in [Input::all(), Input::THROW].into_iter().cycle().take(72_000) {
            transcript.own.push(input);
            transcript.heard.push(input);
        }
        transcript
    }

    #[test]
    fn catching_up_stays_within_the_servers_limits() {
        let (transcript, mut submitter) = (mashed(), Submitter::default());
        let sent = (0..6000).flat_map(|_| submitter.take_due(FRAME, &transcript, None, false));
        let sizes: Vec<_> =
            sent.map(|message| serde_json::to_string(&message).unwrap().len()).collect();
        assert!(sizes.iter().all(|&bytes| bytes < 16 << 10));
        assert!((5 << 10..10 << 10).contains(&(sizes.iter().sum::<usize>() / 60)));
    }

    #[test]
    fn what_the_referee_has_is_not_sent_again() {
        let mut submitter = Submitter::default();
        submitter.skip_to([71_990, 71_980]);
        let [ClientMessage::Submit(sent)] =
            &submitter.take_due(INTERVAL, &mashed(), None, false)[..]
        else {
            panic!()
        };
        assert_eq!([sent.own.from, sent.heard.from, sent.own.end()], [71_990, 71_980, 72_000]);
    }
}
