use clash_shared::units::TICKS_PER_SECOND;

/// Turns frames of any length into whole ticks.
#[derive(Default)]
pub struct Metronome {
    /// Time that has passed and not been simulated.
    owed_ticks: f32,
}

impl Metronome {
    /// Rounding to the nearest tick keeps a 60 or 120 Hz display's jitter from ever skipping one.
    pub fn ticks_in(&mut self, seconds: f32) -> u32 {
        self.owed_ticks += seconds * TICKS_PER_SECOND as f32;
        let due = self.owed_ticks.round().max(0.0);
        self.owed_ticks -= due;
        due as u32
    }
}
