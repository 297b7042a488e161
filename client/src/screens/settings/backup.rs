//! Settings' BACKUP tab: saving and restoring everything, and choosing among the device's players.

use crate::{
    library::{
        backup::{Backup, Dates, Reminder},
        players::{self, Player, Players},
    },
    parts::prelude::*,
};

/// It is emptied whenever the tab is not on screen.
#[derive(Resource, Default)]
pub struct Shown {
    pub is_open: bool,
    /// Who the device is, unless it is in a room. A room has been told one key, which cannot then be changed.
    free_player: Option<Player>,
    /// How the last save or restore went.
    pub news: Option<String>,
}

#[derive(SystemParam)]
pub struct BackupTab<'w> {
    pub reminder: Res<'w, Reminder>,
    pub shown: ResMut<'w, Shown>,
    dates: ResMut<'w, Stored<Dates>>,
    players: Res<'w, Players>,
}

impl BackupTab<'_> {
    pub fn show(&mut self, commands: &mut Commands, ui: &mut Ui, sheet: &mut Sheet) {
        self.shown.is_open = true;
        if self.reminder.is_due() {
            self.dates.note_seen();
        }
        let style = |color| prose(15.0, color).aligned(Align::Left);
        if ui.button("save", tr!("backup-save"), sheet.cell(), Tone::Primary) {
            commands.queue(save);
        }
        let about = sheet.cell().union(sheet.cell()).inflate(-2.0);
        ui.picture.caption(tr!("backup-about"), about, style(theme::TEXT));
        ui.picture.caption(tr!("backup-secret"), sheet.cell().inflate(-2.0), style(theme::GOLD));

        let how = if platform::CAN_PICK_FILES {
            let label = tr!("backup-open");
            ui.action_button("restore", label, sheet.cell(), Tone::Plain, PageAction::PickFile);
            tr!("backup-open-remark")
        } else {
            tr!("backup-drop-remark")
        };
        ui.picture.caption(how, sheet.cell().inflate(-2.0), style(theme::MUTED));
        self.choose_player(commands, ui, sheet);
        commands.queue(|world: &mut World| {
            let player = players::current(world).filter(|_| !world.contains_resource::<Room>());
            world.resource_mut::<Shown>().free_player = player;
        });
        sheet.remark =
            Some(self.dates.saved_at.map_or(tr!("backup-never").into(), |at| {
                tr!("backup-last", when = time_since(at))
            }));
    }

    fn choose_player(&self, commands: &mut Commands, ui: &mut Ui, sheet: &mut Sheet) {
        let known = &self.players.players;
        let current = self.shown.free_player.as_ref();
        let Some(before) = known.iter().position(|player| Some(player) == current) else { return };
        if known.len() < 2 {
            return;
        }
        let named =
            |player: &Player| current.filter(|own| *own == player).unwrap_or(player).label();
        let (choices, mut chosen) = (Vec::from_iter(known.iter().map(named).enumerate()), before);
        ui.choice(tr!("backup-play-as"), sheet.cell(), &mut chosen, &choices);
        if chosen != before {
            let player = known[chosen].clone();
            commands.queue(move |world: &mut World| {
                if let Err(trouble) = players::switch_to(world, player) {
                    ui::toast(world, trouble);
                }
            });
        }
        if ui.button("forget", tr!("backup-forget"), sheet.cell(), Tone::Quiet) {
            commands.queue(opening(Question::new(
                tr!("backup-forget-title"),
                tr!("backup-forget-consequence"),
                tr!("backup-forget-answer"),
                players::forget_others,
            )));
        }
    }
}

fn save(world: &mut World) {
    let (backup, trouble) = Backup::of_device(world);
    let place = platform::save_file(Backup::FILE_NAME, backup.to_text().as_bytes());
    if place.is_some() {
        world.resource_mut::<Stored<Dates>>().note_saved(backup.saved_at);
    }
    let news = place.map_or(tr!("viewer-not-saved").into(), |place| text::saved_to(&place));
    world.resource_mut::<Shown>().news = trouble.or(Some(news));
}
