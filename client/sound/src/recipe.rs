//! From a list of voices to samples, a little at a time if need be.

use crate::{SAMPLE_RATE, voice::Voice};

pub struct Recipe {
    voices: Vec<Voice>,
    seconds: f32,
    /// The mix is scaled to this peak, so adding a voice enriches it and makes it no louder.
    peak: f32,
}

impl Recipe {
    pub(crate) fn new(peak: f32, voices: impl IntoIterator<Item = Voice>) -> Self {
        let voices: Vec<_> = voices.into_iter().collect();
        let seconds = voices.iter().map(Voice::end_seconds).fold(0.0, f32::max) + 0.001;
        Self { voices, seconds, peak }
    }

    /// What rings on past the end is heard at the start, so the loop has no seam.
    pub(crate) fn looping_after(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    pub fn render(self) -> Vec<f32> {
        Rendering::from(self).advance(usize::MAX).expect("there was no limit to the work")
    }
}

pub struct Rendering {
    recipe: Recipe,
    samples: Vec<f32>,
}

impl From<Recipe> for Rendering {
    fn from(recipe: Recipe) -> Self {
        Self { samples: vec![0.0; (recipe.seconds * SAMPLE_RATE as f32) as usize], recipe }
    }
}

impl Rendering {
    /// Synthesises about `budget` samples of its voices, and returns the mix once it is whole.
    pub fn advance(&mut self, mut budget: usize) -> Option<Vec<f32>> {
        while let Some(voice) = self.recipe.voices.pop() {
            budget = budget.checked_sub(voice.add_to(&mut self.samples))?;
        }
        let peak = self.samples.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
        self.samples.iter_mut().for_each(|sample| *sample *= self.recipe.peak / peak);
        Some(std::mem::take(&mut self.samples))
    }
}
