//! Keeps strong flashes under three a second, whatever asks for them.

/// Two can then fall within one second, and never three.
const SPACING_SECONDS: f32 = 0.6;

/// It counts real time, so slow motion, seeking and restarting cannot hurry it.
#[derive(Default)]
pub struct FlashGuard {
    wait_seconds: f32,
    was_wanted: bool,
    pub lit: bool,
}

impl FlashGuard {
    /// A flash that is refused stays refused for as long as it is wanted.
    pub fn follow(&mut self, wanted: bool, real_elapsed: f32) {
        self.wait_seconds = (self.wait_seconds - real_elapsed).max(0.0);
        let begins = wanted && !self.was_wanted && self.wait_seconds == 0.0;
        self.lit = begins || self.lit && wanted;
        self.was_wanted = wanted;
        if self.lit {
            self.wait_seconds = SPACING_SECONDS;
        }
    }
}
