//! On a slow GPU a fight is drawn with fewer pixels. Its speed never depends on the frame rate.

/// The share of the full width and height that is drawn.
const STEPS: [f32; 5] = [1.0, 0.85, 0.72, 0.6, 0.5];
const FRAMES_JUDGED: usize = 24;
const SLOW_SECONDS: f32 = 1.0 / 45.0;
/// Unless the lowest step saves this share of a frame's time, pixels were not the trouble.
const WORTHWHILE: f32 = 0.1;
/// After this long at a good rate it tries a step up, and twice as long after each try.
const FIRST_PATIENCE_SECONDS: f32 = 8.0;

pub struct Sharpness {
    step: usize,
    frames: Vec<f32>,
    /// The usual frame at full sharpness, when it was last too slow.
    slow_seconds: f32,
    smooth_for_seconds: f32,
    patience_seconds: f32,
    /// Frames are slow for some other reason, such as a battery saver.
    is_futile: bool,
}

impl Default for Sharpness {
    fn default() -> Self {
        let patience_seconds = FIRST_PATIENCE_SECONDS;
        Self {
            step: 0,
            frames: Vec::new(),
            slow_seconds: 0.0,
            smooth_for_seconds: 0.0,
            patience_seconds,
            is_futile: false,
        }
    }
}

impl Sharpness {
    pub fn share(&self) -> f32 {
        STEPS[self.step]
    }

    /// Takes the length of a frame that was drawn at [`Self::share`].
    pub fn note_frame(&mut self, seconds: f32) {
        if seconds == 0.0 {
            return self.frames.clear();
        }
        self.frames.push(seconds);
        if self.frames.len() == FRAMES_JUDGED {
            // The median, so that one hitch changes nothing.
            self.frames.sort_by(f32::total_cmp);
            self.judge(self.frames[FRAMES_JUDGED / 2]);
            self.frames.clear();
        }
    }

    fn judge(&mut self, usual_seconds: f32) {
        if usual_seconds < SLOW_SECONDS {
            self.is_futile = false;
            self.smooth_for_seconds += usual_seconds * FRAMES_JUDGED as f32;
            if self.step > 0 && self.smooth_for_seconds > self.patience_seconds {
                (self.step, self.smooth_for_seconds) = (self.step - 1, 0.0);
                self.patience_seconds *= 2.0;
            }
            return;
        }
        self.smooth_for_seconds = 0.0;
        if self.step == 0 {
            self.slow_seconds = usual_seconds;
        }
        if self.step + 1 < STEPS.len() {
            self.step += usize::from(!self.is_futile);
        } else if usual_seconds > self.slow_seconds * (1.0 - WORTHWHILE) {
            (self.step, self.is_futile) = (0, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share in each frame, when a frame takes `seconds` of it.
    fn shares(frames: usize, seconds: impl Fn(usize, f32) -> f32) -> Vec<f32> {
        let mut sharpness = Sharpness::default();
        let frame = |number| {
            sharpness.note_frame(seconds(number, sharpness.share()).max(1.0 / 60.0));
            sharpness.share()
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn it_settles_where_the_gpu_keeps_up_and_seldom_tries_again() {
        let shares = shares(36_000, |_, share| share * share / 25.0);
        assert!(shares.iter().filter(|&&share| share == 0.72).count() > 35_700);
    }

    #[test]
    fn it_comes_back_once_the_gpu_is_free() {
        let shares = shares(9000, |frame, share| if frame < 500 { share / 10.0 } else { 0.0 });
        assert_eq!([shares[400], shares[8999]], [0.5, 1.0]);
    }

    #[test]
    fn a_hitch_or_a_capped_frame_rate_costs_no_sharpness() {
        assert!(
            shares(900, |frame, _| f32::from(frame % 9 == 0)).iter().all(|&share| share == 1.0)
        );
        assert!(shares(900, |_, _| 1.0 / 30.0)[130..].iter().all(|&share| share == 1.0));
    }
}
