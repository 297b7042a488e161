//! The lobby's secondary controls: the player's name, and the buttons that open its other screens.

use clash_shared::room::Name;

use super::{
    join,
    night::{self, Emotes},
    offer_to_keep_pack,
    options::RoomOptions,
    search,
};
use crate::{modes::training, parts::prelude::*};

type Act = fn(&mut World);

const GAP: f32 = 6.0;

/// They take the bottom of `rows`: one row, or two on an upright screen.
pub fn take_area(rows: &mut Rows, form: Form) -> Rect {
    rows.bottom(if form == Form::Upright { 2.0 * ROW_HEIGHT + GAP } else { ROW_HEIGHT })
}

pub fn show(
    commands: &mut Commands,
    ui: &mut Ui,
    area: Rect,
    room: &Room,
    roster: &Roster,
    settings: &mut Settings,
) {
    let is_crowded = room.night.is_crowded();
    let keep = offer_to_keep_pack(room, roster);
    let tools: [(bool, _, Act); 6] = [
        (true, tr!("night-title"), night::open),
        // This button is shown before the server has answered, so that the answer moves no button
        // under a finger.
        (room.place().may_change_options || !is_crowded, tr!("options-match"), open_options),
        (!is_crowded, tr!("lobby-join"), join::open),
        (!is_crowded && keep.is_none(), tr!("lobby-quick"), search::begin),
        (room.opponent().is_none(), tr!("lobby-warm-up"), training::enter),
        (room.has_company(), tr!("night-emote"), |world| open(world, Emotes)),
    ];
    let offered = tools.into_iter().filter(|&(is_offered, ..)| is_offered);
    let tools: Vec<_> = offered.map(|(_, label, act)| Offer::new(label, act)).chain(keep).collect();

    let (name, places): (_, Vec<_>) = if area.height() > ROW_HEIGHT + 1.0 {
        let mut rows = Rows::new(area, GAP);
        let [name, first] = split(rows.row(), 0.55);
        (name, [first].into_iter().chain(columns(rows.rest(), tools.len() - 1, GAP)).collect())
    } else {
        let [name, rest] = split(area, 0.24);
        (name, columns(rest, tools.len(), GAP).collect())
    };
    if ui.text_field(tr!("settings-your-name"), name, &mut settings.online_name, Name::MAX_CHARS) {
        ui.focus.move_to("ready");
    }
    for (place, offer) in places.into_iter().zip(tools) {
        show_offer(commands, ui, place, offer, Tone::Quiet);
    }
    if room.is_owner() && !room.night.roster.knocks.is_empty() {
        ui.mark(tr!("night-title"));
    }
}

fn open_options(world: &mut World) {
    if world.resource::<Room>().place().may_change_options {
        open(world, RoomOptions);
    }
}
