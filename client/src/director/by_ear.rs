//! Sounds for playing without the picture: where the opponent is, how to block them, and full mana.

use clash_shared::{
    fight::{ARENA_WIDTH_PX, Event, EventKind, MAX_MANA, Phase},
    ruleset::Guard,
    units::px,
};
use clash_sound::{Effect, Playback, Sound};

use super::{Scene, SoundCue};

/// The seconds between two ticks of the beacon, when the opponent is touching and across the arena.
const BEACON_SECONDS: [f32; 2] = [0.13, 0.8];
/// How fast, and so how high, it is played at those two distances.
const BEACON_RATES: [f32; 2] = [1.5, 0.7];

#[derive(Default)]
pub struct ByEar {
    since_beacon_seconds: f32,
    had_full_mana: bool,
}

impl ByEar {
    /// The sounds of one frame for the player on `side`. `fresh` has the events that are new in it.
    pub fn listen<'a>(
        &mut self,
        scene: &Scene,
        side: usize,
        fresh: impl Iterator<Item = &'a Event>,
    ) -> Vec<SoundCue> {
        let (fight, own) = (&scene.fight, &scene.fight.bodies()[side]);
        let mut cues = Vec::new();
        let mut play = |effect, from_x: i32, rate| {
            // Each sound is wholly on one side, since only the side matters.
            let pan = (from_x - own.position.x).signum() as f32;
            cues.push(SoundCue { sound: Sound::Effect(effect), playback: Playback { rate, pan } });
        };
        let has_full_mana = own.mana >= MAX_MANA;
        let has_filled =
            !std::mem::replace(&mut self.had_full_mana, has_full_mana) && has_full_mana;
        if scene.is_replayed || fight.round().phase() != Phase::Live {
            return Vec::new();
        }
        if has_filled {
            play(Effect::FullMana, own.position.x, 1.0);
        }
        for attack in fresh.filter(|event| {
            event.kind() == EventKind::Attack && fight.bodies()[event.by()].team != own.team
        }) {
            let effect = match scene.rules[attack.move_index].guard {
                Guard::Standing => Effect::HighAttack,
                Guard::Either => Effect::MidAttack,
                Guard::Crouching => Effect::LowAttack,
            };
            play(effect, fight.bodies()[attack.by()].position.x, 1.0);
        }
        self.since_beacon_seconds += scene.elapsed;
        if let Some(opponent) = fight.nearest_opponent(side) {
            // The square root spends more of the range on the near distances, where reach is judged.
            let distance = ((opponent.position.x - own.position.x).abs() as f32
                / px(ARENA_WIDTH_PX) as f32)
                .min(1.0)
                .sqrt();
            let [seconds, rate] =
                [BEACON_SECONDS, BEACON_RATES].map(|[near, far]| near + (far - near) * distance);
            if self.since_beacon_seconds >= seconds {
                self.since_beacon_seconds = 0.0;
                play(Effect::Beacon, opponent.position.x, rate);
            }
        }
        cues
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::input::Input;

    use super::*;
    use crate::play::training_fight;

    /// What the player on `side` hears in five seconds, while the other holds `buttons`. A jump comes first.
    fn heard(gap_px: i32, side: usize, buttons: Input, effect: Effect) -> Vec<Playback> {
        let ((rules, mut fight), mut ear) =
            (training_fight(["knight", "knight"], gap_px), ByEar::default());
        let tick = |tick| {
            let mut inputs =
                [if tick < 20 { buttons & Input::JUMP } else { buttons - Input::JUMP }; 2];
            inputs[side] = Input::NONE;
            fight.step(rules, inputs);
            let mut scene = Scene::of(rules, &fight);
            scene.elapsed = 1.0 / 120.0;
            ear.listen(&scene, side, fight.latest_events())
        };
        (0..600)
            .flat_map(tick)
            .filter(|cue| cue.sound == Sound::Effect(effect))
            .map(|cue| cue.playback)
            .collect()
    }

    #[test]
    fn the_beacon_is_on_the_opponents_side_and_quicker_and_higher_when_they_are_near() {
        let (near, far) =
            (heard(80, 0, Input::NONE, Effect::Beacon), heard(700, 1, Input::NONE, Effect::Beacon));
        assert!(near.len() > 2 * far.len() && near[0].rate > far[0].rate + 0.3);
        assert_eq!([near[0].pan, far[0].pan], [1.0, -1.0]);
    }

    #[test]
    fn an_attack_sounds_once_by_its_height() {
        let effects = [Effect::HighAttack, Effect::MidAttack, Effect::LowAttack];
        let counts = |buttons| effects.map(|effect| heard(400, 0, buttons, effect).len());
        assert_eq!(
            [Input::JUMP | Input::KICK, Input::PUNCH, Input::CROUCH | Input::KICK].map(counts),
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        );
    }

    #[test]
    fn full_mana_chimes_once() {
        let ((rules, mut fight), mut ear) =
            (training_fight(["knight", "knight"], 400), ByEar::default());
        fight.set_practice(rules, 0, true);
        let tick = |_| {
            fight.step(rules, [Input::NONE; 2]);
            ear.listen(&Scene::of(rules, &fight), 0, fight.latest_events())
        };
        assert_eq!(
            (0..600)
                .flat_map(tick)
                .filter(|cue| cue.sound == Sound::Effect(Effect::FullMana))
                .count(),
            1
        );
    }
}
