//! What the recipes sound like, measured on their samples.

use std::sync::Arc;

use clash_sound::*;

fn hit(blow: Blow, tier: u8) -> Vec<f32> {
    Sound::Hit { blow, tier }.recipe().render()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

/// Differences between neighbours grow with frequency.
fn treble(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum()
}

fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    (0..(seconds * SAMPLE_RATE as f32) as usize).map(|_| mixer.next_frame(SAMPLE_RATE)[0]).collect()
}

#[test]
fn a_higher_tier_has_more_layers_and_more_sound_at_the_same_peak() {
    assert_eq!([1, 2, 3, 4].map(|tier| Layer::of_tier(tier).count()), [3, 4, 6, 7]);
    for blow in Blow::ALL {
        for tier in 2..=4 {
            let (lower, higher) = (hit(blow, tier - 1), hit(blow, tier));
            assert!((peak(&higher) / peak(&lower) - 1.0).abs() < 0.01, "{blow:?} {tier}");
            assert!(
                higher.len() > lower.len() && energy(&higher) > energy(&lower),
                "{blow:?} {tier}"
            );
        }
    }
}

#[test]
fn the_whoosh_leads_four_layers_coincide_with_contact_and_two_follow() {
    let starts = Layer::ALL.map(|layer| layer.span(Blow::Slam, 4).start.total_cmp(&0.0) as i8);
    assert_eq!(starts, [-1, 0, 0, 0, 0, 1, 1]);
}

#[test]
fn every_sound_is_audible_unclipped_and_ends_without_a_click() {
    for sound in Sound::all() {
        let samples = sound.recipe().render();
        assert!(samples.iter().all(|sample| sample.is_finite()), "{sound:?}");
        assert!((0.1..=0.71).contains(&peak(&samples)), "{sound:?}");
        let next = if matches!(sound, Sound::Music(_)) { samples[0] } else { 0.0 };
        assert!((samples[samples.len() - 1] - next).abs() < 0.03, "{sound:?}");
    }
}

#[test]
fn rendering_in_pieces_gives_the_same_samples() {
    let sound = Sound::Hit { blow: Blow::Kick, tier: 4 };
    let mut rendering = Rendering::from(sound.recipe());
    let pieces: Vec<_> = std::iter::repeat_with(|| rendering.advance(1000)).take(99).collect();
    assert!(pieces[0].is_none());
    assert_eq!(pieces.into_iter().flatten().next(), Some(sound.recipe().render()));
}

#[test]
fn a_pile_of_lethal_hits_over_the_music_does_not_clip() {
    let (mut mixer, lethal) = (Mixer::default(), Arc::<[f32]>::from(hit(Blow::Slam, 4)));
    mixer.play_music(Sound::Music(Track::Fight).recipe().render().into());
    (0..2 * MAX_PLAYING).for_each(|_| mixer.play(lethal.clone(), Playback::default()));
    assert!((0.9..0.98).contains(&peak(&listen(&mut mixer, 1.0))));
}

#[test]
fn a_low_cutoff_takes_away_the_treble_and_leaves_the_weight() {
    let heard = |cutoff_hz| {
        let mut mixer = Mixer::default();
        mixer.levels.cutoff_hz = cutoff_hz;
        listen(&mut mixer, 0.2);
        mixer.play(hit(Blow::Kick, 3).into(), Playback::default());
        listen(&mut mixer, 0.6)
    };
    let (open, muffled) = (heard(20_000.0), heard(700.0));
    assert!(treble(&muffled) < 0.1 * treble(&open));
    assert!(energy(&muffled) > 0.7 * energy(&open));
}
