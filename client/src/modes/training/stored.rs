//! Training's options and recordings, kept between visits as one JSON object.

use clash_shared::{
    room::MAX_DELAY_TICKS,
    training::{Playback, SLOTS},
};
use serde::{Deserialize, Serialize};

use super::{Options, TrainingRoom};
use crate::{
    parts::prelude::*,
    store::{File, Format, Part, Tally},
};

const JSON: Format<Kept> = Format::json::<1>();
const MAX_STAGGER_PERCENT: u16 = 300;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kept {
    options: Options,
    chosen_slot: usize,
    playback: Playback,
    /// Each is a list of holds: a number of ticks, and the buttons as bits.
    slots: [Vec<(u16, u16)>; SLOTS],
}

impl File for Kept {
    const NAME: &str = "training.json";
    const FORMAT: Format<Self> = Format { read: |text| (JSON.read)(text)?.checked(), ..JSON };
    const PARTS: &[Part<Self>] =
        &[Part { title: || tr!("backup-part-training"), merge: Self::merge }];

    fn unsaved_words() -> &'static str {
        tr!("training-unsaved")
    }

    fn is_worth_a_backup(&self) -> bool {
        self.slots.iter().any(|holds| !holds.is_empty())
    }
}

impl Kept {
    fn of(TrainingRoom { options, recordings, .. }: &TrainingRoom) -> Self {
        let holds = |slot| {
            recordings
                .slot(slot)
                .chunk_by(Input::eq)
                .map(|hold| (hold.len() as u16, hold[0].bits()))
                .collect()
        };
        Self {
            options: *options,
            chosen_slot: recordings.chosen,
            playback: recordings.playback,
            slots: std::array::from_fn(holds),
        }
    }

    fn checked(self) -> Result<Self, String> {
        let Options { stagger, delay_ticks, .. } = self.options;
        let is_in_range = self.chosen_slot < SLOTS
            && stagger <= MAX_STAGGER_PERCENT
            && delay_ticks <= MAX_DELAY_TICKS;
        is_in_range.then_some(self).ok_or_else(|| tr!("storage-out-of-range").into())
    }

    fn into_room(self) -> TrainingRoom {
        let mut room = TrainingRoom { options: self.options, ..default() };
        (room.recordings.chosen, room.recordings.playback) = (self.chosen_slot, self.playback);
        for (slot, holds) in self.slots.iter().enumerate() {
            let inputs = holds.iter().flat_map(|&(ticks, bits)| {
                std::iter::repeat_n(Input::from_bits_truncate(bits), ticks.into())
            });
            room.recordings.restore_slot(slot, inputs);
        }
        room.stored = Self::of(&room);
        room
    }

    /// A slot that this tab has not touched stays as another tab left it.
    fn change(&mut self, before: &Self, after: &Self) {
        let newest = |slot: usize| {
            let file = if after.slots[slot] == before.slots[slot] { &*self } else { after };
            file.slots[slot].clone()
        };
        *self = Self { slots: std::array::from_fn(newest), ..*after };
    }

    /// A recording keeps its slot if that is free, and takes another if not. The options are taken only where the
    /// device's have never been changed.
    fn merge(&mut self, offered: Self, tally: &mut Tally) {
        if ![default(), self.options].contains(&offered.options)
            && tally.count(self.options == default())
        {
            (self.options, self.playback) = (offered.options, offered.playback);
        }
        let before = self.slots.clone();
        for (slot, holds) in offered.slots.into_iter().enumerate() {
            if !holds.is_empty() && !before.contains(&holds) {
                let free = (slot..SLOTS).chain(0..slot).find(|&slot| self.slots[slot].is_empty());
                tally.count(free.is_some());
                if let Some(slot) = free {
                    self.slots[slot] = holds;
                }
            }
        }
    }
}

/// The room as it was last left, in any tab.
pub fn load(world: &mut World) -> TrainingRoom {
    let mut file = world.resource_mut::<Stored<Kept>>();
    file.refresh();
    let room = Kept::clone(&file).into_room();
    if let Some(trouble) = file.trouble.clone() {
        ui::toast(world, trouble);
    }
    room
}

pub fn save(mut bout: ResMut<Bout>, mut file: ResMut<Stored<Kept>>, mut ui: Ui) {
    let Some(room) = bout.mode_as_mut::<TrainingRoom>() else { return };
    let now = Kept::of(room);
    if now != room.stored {
        file.update(|kept| kept.change(&room.stored, &now));
        if let Some(trouble) = &file.trouble {
            ui.toast(trouble);
        }
        room.stored = now;
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::{
        cpu::Level,
        ruleset::Command,
        training::{Behaviour, Guarding, Reply, Stance},
    };

    use super::*;
    use crate::modes::training::Start;

    const VERSION_1: &str = concat!(
        r#"{"version":1,"options":{"enemy":"brute","behaviour":{"stance":"crouch","guarding":"after_first_hit","#,
        r#""after_blocking":{"attack":"kick"},"after_getting_up":"dash_away","escapes_throws":true,"bursts":false},"#,
        r#""cpu":"hard","stagger":50,"is_countered":false,"#,
        r#""keeps_mana_spent":true,"start":"left","sides_swapped":true,"delay_ticks":2,"rollback_ticks":4},"#,
        r#""chosen_slot":1,"playback":"at_random","slots":[[],[[2,1],[1,0]],[],[]]}"#,
        "\n"
    );

    #[test]
    fn version_1_opens_whole_and_is_written_back_the_same() {
        let room = Kept::parse(VERSION_1).unwrap().into_room();
        let behaviour = Behaviour {
            stance: Stance::Crouch,
            guarding: Guarding::AfterFirstHit,
            after_blocking: Reply::Attack(Command::KICK),
            after_getting_up: Reply::DashAway,
            escapes_throws: true,
            bursts: false,
        };
        assert_eq!(
            (room.options.behaviour, room.options.cpu, room.options.start),
            (behaviour, Some(Level::Hard), Start::Left)
        );
        assert_eq!(room.recordings.slot(1), [Input::LEFT, Input::LEFT, Input::NONE]);
        assert_eq!(Kept::of(&room).to_text(), VERSION_1);
    }

    #[test]
    fn another_tabs_recording_is_kept() {
        let ours = Kept { slots: [vec![(5, 2)], vec![], vec![], vec![]], ..default() };
        let mut both = Kept::parse(VERSION_1).unwrap();
        both.change(&default(), &ours);
        assert_eq!(both.slots.map(|holds| holds.len()), [1, 2, 0, 0]);
    }

    #[test]
    fn a_backups_recording_takes_a_free_slot_and_never_a_used_one() {
        for (own, lengths, left_out) in [
            ("[[],[[5,2]],[],[]]", [0, 1, 2, 0], 0),
            ("[[[5,2]],[[5,2]],[[5,2]],[[5,2]]]", [1; 4], 1),
        ] {
            let (own, mut tally) = (format!(r#"{{"slots":{own}}}"#), Tally::default());
            let mut merged = Kept::parse(&own).unwrap();
            merged.merge(Kept::parse(VERSION_1).unwrap(), &mut tally);
            assert_eq!(
                (merged.slots.map(|holds| holds.len()), tally.left_out),
                (lengths, left_out)
            );
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_refused_by_name() {
        for text in ["{\"version\":", "{\"version\":2}", "{\"version\":1,\"chosen_slot\":4}"] {
            assert!(Kept::parse(text).unwrap_err().starts_with(Kept::NAME));
        }
    }
}
