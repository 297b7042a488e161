//! A pad or a phone shakes with its player's hits, by tier: hard for one taken, and less for one given.

use bevy::prelude::*;
use clash_shared::fight::EventKind;

use crate::{
    Frame,
    director::Director,
    input::Devices,
    platform,
    play::{Bout, Source},
    settings::Settings,
};

/// For each tier, the share of the motor's strength, and milliseconds.
const BY_TIER: [(f32, u16); 4] = [(0.3, 60), (0.55, 100), (0.8, 170), (1.0, 380)];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, rumble.run_if(resource_exists::<Bout>).in_set(Frame::Observe));
}

fn rumble(
    director: Res<Director>,
    bout: Res<Bout>,
    devices: Res<Devices>,
    settings: Res<Settings>,
) {
    let hits = director
        .fresh
        .iter()
        .map(|staged| staged.event)
        .filter(|event| event.kind() == EventKind::Hit);
    for hit in hits {
        let (strength, milliseconds) = BY_TIER[hit.tier() as usize - 1];
        for (side, share) in [(hit.by(), 0.6), (hit.target(), 1.0)] {
            let Some(&Source::Person(person)) = bout.sources.get(side) else { continue };
            if person == 0 && devices.is_on_touch && settings.touch_vibration {
                // A phone's motor has one strength, so only the length can differ.
                platform::vibrate((f32::from(milliseconds) * share * strength) as u16);
            }
            devices
                .pads_of(person)
                .filter(|_| settings.rumble)
                .for_each(|id| platform::pads::rumble(id, strength * share, milliseconds));
        }
    }
}
