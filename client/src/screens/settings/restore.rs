//! Restoring a backup: what it would add, and then what it has added.

use clash_shared::ghost::Ghost;

use super::backup::Shown;
use crate::{
    library::{
        backup::{Backup, BadBackup, Dates, MAX_BYTES},
        packs::OwnPacks,
        players::{self, Player},
    },
    net::KeyLink,
    parts::prelude::*,
    platform::Opened,
    store::{Report, Tally},
};

pub fn plugin(app: &mut App) {
    app.add_screen::<Restore, _>(show_restore).add_screen::<Checking, _>(show_checking);
}

/// A backup's packs are read one in each frame, since together they would freeze a slow phone for a second.
struct Checking {
    backup: Backup,
    packs: OwnPacks,
    done: usize,
}

impl Screen for Checking {
    const NAME: Option<&str> = SettingsScreen::NAME;
    const NAME_OVER_FIGHT: Option<&str> = None;
}

struct Restore {
    backup: Backup,
    report: Report,
    is_done: bool,
    /// The device's player and the backup's, if those differ.
    players: Option<[Player; 2]>,
}

impl Screen for Restore {
    const NAME: Option<&str> = SettingsScreen::NAME;
    const NAME_OVER_FIGHT: Option<&str> = None;
}

/// On the BACKUP tab, any file is taken for one, so that the refusal is the one that the player expects.
pub fn is_meant_as_backup(world: &World, text: &str) -> bool {
    let is_link = || {
        Replay::from_link(text).is_some()
            || KeyLink::from_link(text).is_some()
            || Ghost::from_link(text).is_some()
    };
    Backup::is_named_in(text) || world.resource::<Shown>().is_open && !is_link()
}

/// Asks first, since whoever made the backup can play as its player.
pub fn offer_backup(world: &mut World, opened: &Opened) {
    let backup = match Backup::read(opened) {
        _ if is_match_at_stake(world) => return refuse(world, tr!("backup-later").into()),
        Ok(backup) => backup,
        Err(refusal) => return refuse(world, bad_backup(refusal)),
    };
    ui::dismiss_toast(world);
    match backup.file::<OwnPacks>() {
        Ok(packs) if packs.to_check() > 1 => open(world, Checking { backup, packs, done: 0 }),
        _ => preview(world, backup),
    }
}

fn show_checking(mut commands: Commands, mut ui: Ui, mut screen: Top<Checking>) {
    let percent = (100 * screen.done / screen.packs.to_check()) as u32;
    let words = tr!("backup-checking", percent = percent);
    if work::show_dialog(&mut ui, tr!("backup-restore-title"), &words, percent) {
        commands.queue(close);
    } else if screen.done < screen.packs.to_check() {
        screen.packs.check(screen.done);
        screen.done += 1;
    } else {
        let backup = screen.backup.clone();
        commands.queue(close);
        commands.queue(|world: &mut World| preview(world, backup));
    }
}

fn preview(world: &mut World, backup: Backup) {
    let report = store::preview(world, &backup.files);
    show(world, backup, report, false);
}

fn bad_backup(refusal: BadBackup) -> String {
    match refusal {
        BadBackup::NotABackup => tr!("backup-not-one").into(),
        BadBackup::TooLarge => tr!("backup-too-large", mib = MAX_BYTES >> 20),
        BadBackup::Damaged => tr!("backup-damaged").into(),
        BadBackup::Newer => tr!("backup-newer").into(),
    }
}

fn refuse(world: &mut World, refusal: String) {
    match world.resource_mut::<Shown>().into_inner() {
        Shown { is_open: true, news, .. } => *news = Some(refusal),
        _ => ui::toast(world, refusal),
    }
}

fn show(world: &mut World, backup: Backup, report: Report, is_done: bool) {
    let players = players::current(world).zip(backup.player());
    let players = players.filter(|(own, offered)| own != offered).map(Into::into);
    open(world, Restore { backup, report, is_done, players });
}

fn restore(world: &mut World, backup: Backup) {
    // A fight on this device was set up from files that are about to change.
    close_local_fights(world);
    let report = backup.restore(world);
    world.resource_mut::<Stored<Dates>>().note_saved(backup.saved_at);
    show(world, backup, report, true);
}

/// In a room, that player then enters it.
fn play_as(world: &mut World, player: Player) {
    close(world);
    if let Err(trouble) = players::switch_to(world, player) {
        ui::toast(world, trouble);
    }
    if let Some(code) = world.get_resource::<Room>().and_then(|room| room.code.clone()) {
        world.trigger(EnterRoom(code));
    }
}

fn show_restore(mut commands: Commands, mut ui: Ui, layout: Res<Layout>, shown: Top<Restore>) {
    let title = if shown.is_done { tr!("backup-restored") } else { tr!("backup-restore-title") };
    let size = layout.pick([vec2(720.0, 360.0), vec2(720.0, 290.0), vec2(420.0, 500.0)]);
    let mut rows = ui.titled_dialog(title, size);
    let buttons = rows.bottom(ROW_HEIGHT);
    let made = tr!("backup-made", when = time_since(shown.backup.saved_at));
    ui.picture.caption(&made, rows.top(layout.pick([18.0, 14.0, 18.0])), prose(15.0, theme::MUTED));
    let (words, color) = advice(&shown);
    let area = rows.bottom(layout.pick([62.0, 50.0, 96.0]));
    ui.picture.caption(&words, area, prose(layout.pick([16.0, 14.0, 15.0]), color));
    ui.announce(words);
    let across = if layout.form == Form::Upright { 1 } else { 2 };
    draw_report(&mut ui.picture, rows.rest(), across, &shown.report);

    let [left, right] = split(buttons, 0.5);
    ui.focus.default_to("back");
    match (shown.is_done, &shown.players) {
        (false, _) => {
            show_back(&mut commands, &mut ui, left);
            if ui.button("restore", tr!("backup-restore"), right, Tone::Primary) {
                let backup = shown.backup.clone();
                commands.queue(|world: &mut World| restore(world, backup));
            }
        }
        (true, Some([own, offered])) => {
            if ui.back_button(&tr!("backup-stay", name = own.label()), left) {
                commands.queue(close);
            }
            let label = tr!("backup-switch", name = offered.label());
            if ui.button("switch", &label, right, Tone::Primary) {
                let player = offered.clone();
                commands.queue(move |world: &mut World| play_as(world, player));
            }
        }
        (true, None) => {
            if ui.back_button(tr!("done"), buttons) {
                commands.queue(close);
            }
        }
    }
}

fn advice(shown: &Restore) -> (String, Rgba) {
    let Tally { added, left_out } = shown.report.total();
    let (words, color) = match &shown.players {
        Some([own, offered]) if shown.is_done => {
            (tr!("backup-two-players", own = own.label(), other = offered.label()), theme::GOLD)
        }
        None if added + left_out == 0 => (tr!("backup-nothing-new").into(), theme::TEXT),
        _ if shown.is_done => (tr!("backup-nothing-lost").into(), theme::GREEN),
        _ => (tr!("backup-only-yours").into(), theme::TEXT),
    };
    match &shown.report.trouble {
        Some(trouble) => (format!("{trouble} {words}"), theme::AMBER),
        None if left_out > 0 => (format!("{words} {}", tr!("backup-left-out-remark")), color),
        None => (words, color),
    }
}

fn draw_report(picture: &mut Picture, area: Rect, across: usize, report: &Report) {
    well(picture, area);
    let (inside, down) = (area.inflate(-10.0), report.tallies.len().div_ceil(across));
    for (column, tallies) in columns(inside, across, 32.0).zip(report.tallies.chunks(down)) {
        let mut rows = Rows::new(column, 0.0);
        for &(title, tally) in tallies {
            let row = rows.top(inside.height() / down as f32);
            let name = picture.text_left(title, row, 0.0..0.46, prose(16.0, theme::TEXT));
            let (words, color) = outcome(tally);
            let style =
                caps(16.0, color).aligned(Align::Right).within(row.max.x - name.max.x - 8.0);
            picture.text(&words, vec2(row.max.x, row.center().y), style);
        }
    }
}

fn outcome(Tally { added, left_out }: Tally) -> (String, Rgba) {
    let not_taken = tr!("backup-left-out", count = left_out);
    match (added, left_out) {
        (0, 0) => ("–".into(), theme::MUTED),
        (_, 0) => (format!("+{added}"), theme::GREEN),
        (0, _) => (not_taken, theme::AMBER),
        _ => (format!("+{added}  ·  {not_taken}"), theme::AMBER),
    }
}
