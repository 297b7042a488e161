//! Plays what the director and the menus call for, and sets the levels. The platform does the mixing.

use bevy::prelude::*;
use clash_sound::{Levels, Rendering, Sound, Track};

use crate::{
    Frame,
    director::{ByEar, Director, OnScreen, Scene, SoundCue},
    ease,
    platform::{self, speaker},
    play::Bout,
    settings::{Dials, Settings},
    ui::Focus,
};

/// How many samples to synthesise in a frame, until every sound is ready: about 2 ms of work.
const SAMPLES_A_FRAME: usize = 120_000;
const DUCK_RELEASE_SECONDS: f32 = 0.45;
/// The filter's cutoff at a standstill. It opens by octaves as the speed comes back.
const MUFFLED_HZ: f32 = 420.0;

pub fn plugin(app: &mut App) {
    speaker::open();
    app.init_resource::<SoundLoader>().add_systems(
        Update,
        (
            render_sounds,
            follow_silent_mode.run_if(resource_changed::<Settings>),
            play_sounds,
            play_by_ear.run_if(resource_exists::<Scene>.and_then(resource_exists::<Bout>)),
        )
            .chain()
            .in_set(Frame::End),
    );
}

#[derive(Resource, Default)]
struct SoundLoader {
    /// How many of [`Sound::all`] the speaker has.
    ready: usize,
    rendering: Option<Rendering>,
}

fn follow_silent_mode(settings: Res<Settings>) {
    platform::ignore_silent_mode(settings.ignore_silent_mode);
}

fn render_sounds(mut loader: ResMut<SoundLoader>) {
    let Some(sound) = Sound::all().nth(loader.ready) else { return };
    let rendering = loader.rendering.get_or_insert_with(|| sound.recipe().into());
    if let Some(samples) = rendering.advance(SAMPLES_A_FRAME) {
        speaker::load(loader.ready, &samples);
        *loader = SoundLoader { ready: loader.ready + 1, rendering: None };
    }
}

/// What the levels remember between frames.
#[derive(Default)]
struct MixLevels {
    /// The share of its level that the music has given up.
    duck: f32,
    track: Option<Track>,
}

impl MixLevels {
    fn levels(
        &mut self,
        calls: &[SoundCue],
        speed: f32,
        settings: &Settings,
        elapsed: f32,
    ) -> Levels {
        let released = ease::chase(self.duck, 0.0, elapsed, DUCK_RELEASE_SECONDS);
        self.duck = calls.iter().map(|call| call.sound.duck()).fold(released, f32::max);
        // Loudness is heard as something like the square root of a level.
        let level = |volume| Dials::share(volume).powi(2);
        Levels {
            effects: level(settings.effects_volume),
            music: level(settings.music_volume) * (1.0 - self.duck),
            cutoff_hz: MUFFLED_HZ * (Levels::default().cutoff_hz / MUFFLED_HZ).powf(speed.min(1.0)),
        }
    }
}

fn play_sounds(
    time: Res<Time>,
    settings: Res<Settings>,
    loader: Res<SoundLoader>,
    director: Res<Director>,
    shown: OnScreen,
    mut focus: ResMut<Focus>,
    mut mix: Local<MixLevels>,
) {
    let speed = shown.get().map_or(1.0, |(_, scene)| scene.speed);
    for SoundCue { sound, mut playback } in director.calls.iter().copied() {
        playback.rate *= speed.clamp(0.2, 1.0).powf(0.25);
        speaker::play(sound.index(), playback);
    }
    if let Some(SoundCue { sound, playback }) = focus.feedback.take().map(SoundCue::from) {
        speaker::play(sound.index(), playback);
    }
    let track = if shown.get().is_some() { Track::Fight } else { Track::Menu };
    if mix.track != Some(track) && Sound::Music(track).index() < loader.ready {
        mix.track = Some(track);
        speaker::play_music(Sound::Music(track).index());
    }
    // The volumes are set from a menu over the fight, where they should sound as they will in it.
    let speed = if shown.get().is_some_and(|(bout, _)| bout.is_behind_menu) { 1.0 } else { speed };
    speaker::set_levels(mix.levels(&director.calls, speed, &settings, time.delta_secs()));
}

fn play_by_ear(
    settings: Res<Settings>,
    director: Res<Director>,
    scene: Res<Scene>,
    bout: Res<Bout>,
    mut ear: Local<ByEar>,
) {
    if settings.play_by_ear && !bout.is_watched() {
        for cue in
            ear.listen(&scene, bout.own_side(), director.fresh.iter().map(|staged| &staged.event))
        {
            speaker::play(cue.sound.index(), cue.playback);
        }
    }
}

#[cfg(test)]
mod tests {
    use clash_sound::{Blow, Playback};

    use super::*;

    #[test]
    fn music_ducks_under_a_big_hit_and_comes_back() {
        let settings = Settings { music_volume: 100, ..default() };
        let hit = |tier| {
            [SoundCue {
                sound: Sound::Hit { blow: Blow::Kick, tier },
                playback: Playback::default(),
            }]
        };
        let mut mix = MixLevels::default();
        assert_eq!(mix.levels(&hit(1), 1.0, &settings, 0.01).music, 1.0);
        assert!(mix.levels(&hit(3), 1.0, &settings, 0.01).music < 0.4);
        assert!(mix.levels(&[], 1.0, &settings, 2.0).music > 0.98);
    }

    #[test]
    fn slow_motion_closes_the_filter() {
        let cutoff = |speed| MixLevels::default().levels(&[], speed, &default(), 0.01).cutoff_hz;
        assert!(cutoff(0.16) < 1000.0 && cutoff(1.0) > 19_000.0 && cutoff(2.0) == cutoff(1.0));
    }
}
