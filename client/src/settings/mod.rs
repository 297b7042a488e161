//! What a player has chosen. Change [`Settings`], and it is saved.

mod bindings;
mod control;
mod dials;
mod format;
mod merging;
mod overlays;
mod rules_choice;
mod syntax;

use std::num::NonZeroU8;

use bevy::prelude::*;
use clash_shared::{
    cpu::Level,
    room::{MAX_DELAY_TICKS, MAX_ROUNDS_TO_WIN},
    ruleset::{Id, Ruleset},
};
use serde::{Deserialize, Serialize};

pub use bindings::{Action, Bindings, Profile};
pub use control::Control;
pub use dials::Dials;
pub use overlays::Overlays;
pub use rules_choice::RulesChoice;

use crate::{
    Frame,
    paint::Look,
    platform::{self, Storage},
    store::{self, File, Stored},
    text::{self, Language, tr},
};
use format::SettingsFile;

/// Any fainter, and the MENU button would be all that showed of the touch controls.
pub const MIN_TOUCH_OPACITY: u8 = 20;
/// Where a damaged file is copied, before anything is written over it.
const DAMAGED_FILE: &str = "settings.damaged.toml";

pub fn plugin(app: &mut App) {
    store::add::<SettingsFile>(app);
    let copy = app.world().resource::<Storage>().file(DAMAGED_FILE);
    let mut file = app.world_mut().resource_mut::<Stored<SettingsFile>>();
    let settings = file.settings.clone();
    platform::language::follow_stored(settings.language.chosen().map(Language::tag));
    if !file.damaged.is_empty() {
        // Saving keeps each damaged line as a comment, so nothing is lost if this copy fails.
        copy.write(&file.to_text());
        file.trouble = Some(tr!("settings-damaged", names = file.damaged.join(", ")));
    }
    app.insert_resource(Saved(settings.clone()))
        .insert_resource(settings)
        .add_systems(Update, save.run_if(resource_changed::<Settings>).in_set(Frame::End));
}

/// Takes in the stored file, after a backup has been merged into it. At other times each tab keeps to its own choices.
pub fn reload(world: &mut World) {
    let settings = world.resource::<Stored<SettingsFile>>().settings.clone();
    if settings.language != world.resource::<Settings>().language {
        text::choose(settings.language.chosen());
    }
    world.insert_resource(Saved(settings.clone()));
    world.insert_resource(settings);
}

/// Each field is a line of the stored file, so a field's name and values are never changed.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub language: LanguageChoice,
    pub fighter: Id,
    pub touch_buttons: TouchButtons,
    /// They stay on screen after a key or a pad has been used.
    pub touch_always: bool,
    pub touch_vibration: bool,
    pub touch_offsets_upright: TouchOffsets,
    pub touch_offsets_sideways: TouchOffsets,
    /// A percentage, from 90 to 150.
    pub touch_size: u8,
    /// A percentage. Less than [`MIN_TOUCH_OPACITY`] counts as that.
    pub touch_opacity: u8,
    pub reduce_flashes: Preference,
    pub opponent: Opponent,
    /// Player 2 on the roof.
    pub partner: Opponent,
    pub cpu_level: Level,
    /// For fights here, and rooms that this player opens.
    #[serde(rename = "classic_rules")]
    pub rules_choice: RulesChoice,
    pub two_people: bool,
    pub rounds_to_win: NonZeroU8,
    /// Zero for no timer.
    pub round_seconds: u16,
    pub online_name: String,
    /// For rooms that this player opens.
    pub input_delay: InputDelay,
    pub show_emotes: bool,
    pub look: Look,
    pub rooftop_look: Look,
    pub camera: CameraChoice,
    pub heroes: Heroes,
    /// A slow GPU draws a fight with fewer pixels.
    pub adaptive_resolution: bool,
    /// The switch for all of the dials.
    pub effects: bool,
    #[serde(flatten)]
    pub dials: Dials,
    /// A percentage.
    pub music_volume: u8,
    /// A percentage.
    pub effects_volume: u8,
    /// On an iPhone the game is heard in silent mode, and stops other apps' music.
    pub ignore_silent_mode: bool,
    /// Extra sounds tell where the opponent is and what they are doing.
    pub play_by_ear: bool,
    /// The lesson and the trials that have been done. Ask [`Self::has_completed`].
    pub completed: Vec<String>,
    pub rumble: bool,
    pub hold_away_to_block: bool,
    #[serde(flatten)]
    pub overlays: Overlays,
    /// Last, because it takes every line that no other field has.
    #[serde(flatten)]
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fighter: Ruleset::newest().heroes()[0].id,
            language: LanguageChoice::Automatic,
            touch_buttons: default(),
            touch_always: false,
            touch_vibration: true,
            touch_offsets_upright: default(),
            touch_offsets_sideways: default(),
            camera: default(),
            play_by_ear: false,
            touch_size: 100,
            touch_opacity: 100,
            reduce_flashes: default(),
            opponent: Opponent::Rival,
            partner: Opponent::Rival,
            cpu_level: Level::Beginner,
            rules_choice: RulesChoice::Newest,
            two_people: false,
            rounds_to_win: NonZeroU8::MIN,
            round_seconds: 99,
            online_name: default(),
            input_delay: InputDelay::ByPing,
            show_emotes: true,
            look: default(),
            rooftop_look: Look::Ink,
            heroes: Heroes::One,
            adaptive_resolution: true,
            effects: true,
            dials: Dials::all(Dials::FULL),
            music_volume: 70,
            effects_volume: 100,
            ignore_silent_mode: false,
            completed: Vec::new(),
            rumble: true,
            hold_away_to_block: false,
            overlays: default(),
            bindings: default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// The `rival` that the player's fighter names in its file.
    Rival,
    #[serde(untagged)]
    Chosen(Id),
}

/// Who goes onto the roof.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Heroes {
    One,
    TwoHere,
    TwoOnline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TouchButtons {
    /// The stick on a touch screen, and the corner elsewhere.
    #[default]
    Automatic,
    /// A floating stick, and the attacks in an arc.
    Stick,
    Corner,
    TwoThumbs,
    Hidden,
}

/// How far the stick and each of the arc's buttons have been dragged from their usual places, in points.
pub type TouchOffsets = [[i16; 2]; 7];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CameraChoice {
    /// It follows on an upright screen, and is fixed elsewhere.
    #[default]
    Automatic,
    Follow,
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LanguageChoice {
    Automatic,
    #[serde(untagged)]
    Chosen(Language),
}

impl LanguageChoice {
    pub fn chosen(self) -> Option<Language> {
        if let Self::Chosen(language) = self { Some(language) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    #[default]
    System,
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputDelay {
    ByPing,
    #[serde(untagged)]
    Ticks(u8),
}

impl InputDelay {
    pub fn ticks(self) -> Option<u8> {
        if let Self::Ticks(ticks) = self { Some(ticks) } else { None }
    }
}

impl Settings {
    fn is_in_range(&self) -> bool {
        let Dials { shake, zoom, flash, negative, misalignment, particles, lettering } = self.dials;
        let others = [self.music_volume, self.effects_volume, self.touch_opacity];
        let percents = [shake, zoom, flash, negative, misalignment, particles, lettering];
        let is_hero = Ruleset::can_be_picked;
        percents.into_iter().chain(others).all(|percent| percent <= Dials::FULL)
            && is_hero(self.fighter)
            && [self.opponent, self.partner]
                .iter()
                .all(|other| !matches!(*other, Opponent::Chosen(id) if !is_hero(id)))
            && (90..=150).contains(&self.touch_size)
            && self.rounds_to_win.get() <= MAX_ROUNDS_TO_WIN
            && self.round_seconds <= 999
            && self.input_delay.ticks() <= Some(MAX_DELAY_TICKS)
    }

    /// The touch buttons' style, which is never `Automatic`.
    pub fn touch_style(&self) -> TouchButtons {
        match self.touch_buttons {
            TouchButtons::Automatic if platform::has_touch_screen() => TouchButtons::Stick,
            TouchButtons::Automatic => TouchButtons::Corner,
            style => style,
        }
    }

    /// Has every choice of a pack, and its completed trials, follow it to the id that an edit has given it.
    pub fn replace_fighter(&mut self, old: Id, new: Id) {
        let others =
            [&mut self.opponent, &mut self.partner].into_iter().filter_map(|other| match other {
                Opponent::Chosen(id) => Some(id),
                Opponent::Rival => None,
            });
        others.chain([&mut self.fighter]).filter(|id| **id == old).for_each(|id| *id = new);
        for key in &mut self.completed {
            if let Some(trial) = key.strip_prefix(&format!("{old}/")) {
                *key = format!("{new}/{trial}");
            }
        }
    }

    /// The first lesson, as it is listed among a player's completed courses.
    pub const LESSON: &str = "lesson";

    /// `key` is made of ids, as in `mage/air_rave`. The first release stored a trial's name instead, as
    /// in `mage/air rave`, and each of its trials was given that name with underscores for an id.
    pub fn has_completed(&self, key: &str) -> bool {
        self.completed.iter().any(|stored| stored.replace(' ', "_") == key)
    }

    /// The dials, as the switch and Reduce flashes leave them.
    pub fn dials_in_force(&self) -> Dials {
        let dials = if self.effects { self.dials } else { Dials::all(0) };
        if self.reduces_flashes() { dials.calmed() } else { dials }
    }

    pub fn reduces_flashes(&self) -> bool {
        match self.reduce_flashes {
            Preference::System => platform::prefers_reduced_motion(),
            preference => preference == Preference::On,
        }
    }
}

/// The settings as the file was last told of them.
#[derive(Resource)]
struct Saved(Settings);

fn save(settings: Res<Settings>, mut saved: ResMut<Saved>, mut file: ResMut<Stored<SettingsFile>>) {
    if *settings != saved.0 {
        file.update(|file| file.change(&saved.0, &settings));
        saved.0 = settings.clone();
    }
}
