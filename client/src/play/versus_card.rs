//! The moment before a match's first tick, while the fighters are introduced.

use bevy::prelude::*;

use crate::Frame;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, count_down.run_if(resource_exists::<VersusCard>).in_set(Frame::Begin));
}

/// The fight does not start while this exists. Online, it starts when both players' cards have gone.
#[derive(Resource, Default)]
pub struct VersusCard {
    pub age_seconds: f32,
}

impl VersusCard {
    pub const SECONDS: f32 = 1.5;
}

fn count_down(mut commands: Commands, time: Res<Time>, mut card: ResMut<VersusCard>) {
    card.age_seconds += time.delta_secs();
    if card.age_seconds >= VersusCard::SECONDS {
        commands.remove_resource::<VersusCard>();
    }
}
