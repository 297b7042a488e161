//! Merges a backup's settings into the device's.

use std::collections::BTreeMap;

use super::{
    Settings,
    format::{SettingsFile, fields},
};
use crate::store::Tally;

const MOST_COMPLETED: usize = 1000;

/// Takes each choice of the backup's that the device has left at its default.
pub fn merge_choices(own: &mut SettingsFile, offered: SettingsFile, tally: &mut Tally) {
    let before = own.settings.clone();
    let (usual, offered) = (fields(&Settings::default()), fields(&offered.settings));
    let mut choices = BTreeMap::<_, Vec<_>>::new();
    for name in usual.keys().filter(|name| *name != "completed") {
        choices.entry(choice_of(name)).or_default().push(name);
    }
    let mut merged = fields(&before);
    for names in choices.values() {
        let [is_chosen_there, is_new, is_chosen_here] =
            [(&offered, &usual), (&offered, &merged), (&merged, &usual)]
                .map(|(first, second)| names.iter().any(|&name| first[name] != second[name]));
        if is_chosen_there && is_new && tally.count(!is_chosen_here) {
            merged.extend(names.iter().map(|&name| (name.clone(), offered[name].clone())));
        }
    }
    let after = serde_json::from_value(merged.into()).expect("each value is a setting's own");
    if after != before {
        own.change(&before, &after);
    }
}

/// All the bindings of one keyboard or pad are one choice, since a mixture could give a key two actions.
fn choice_of(name: &str) -> &str {
    match name.split('_').next() {
        Some("keys1" | "keys2") => "shared keys",
        Some(device @ ("keys" | "pad1" | "pad2")) => device,
        _ => name,
    }
}

pub fn merge_completed(own: &mut SettingsFile, offered: SettingsFile, tally: &mut Tally) {
    let (before, offered) = (own.settings.clone(), offered.settings.completed);
    let mut after = before.clone();
    let new = offered.into_iter().filter(|key| !before.has_completed(&key.replace(' ', "_")));
    tally.add_new(&mut after.completed, new, |done, _| done.len() < MOST_COMPLETED);
    if after != before {
        own.change(&before, &after);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{settings::format::read, store::File};

    #[test]
    fn the_devices_own_choices_stay_and_bindings_are_never_mixed() {
        let own = "# mine\nmusic_volume = 10\nkeys_dash = ['KeyQ']\n";
        let offered = "music_volume = 90\nlook = ink\nkeys_punch = ['KeyQ']\npad1_reset = []\n";
        let mut tally = Tally::default();
        let mut merged = read(own);
        merge_choices(&mut merged, read(offered), &mut tally);
        let merged = merged.to_text();
        assert!(merged.starts_with(own));
        assert_eq!(
            read(&merged).settings,
            read(&format!("{own}look = ink\npad1_reset = []")).settings
        );
        assert_eq!(tally, Tally { added: 2, left_out: 2 });
    }
}
