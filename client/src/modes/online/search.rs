//! Quick match: the search for an opponent, which goes on behind any offline mode, and how many are online.

use std::time::Duration;

use clash_sound::Effect;

use super::{enter, invitation::show_dots, notice};
use crate::{
    modes::versus,
    net::{Destination, Search, Trouble},
    parts::prelude::*,
};

/// How often the server is asked how many are online.
const ON_MENU_EVERY: Duration = Duration::from_secs(15);
const ON_SEARCH_EVERY: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    let remind = draw_reminder.run_if(resource_exists::<Search>);
    app.init_resource::<Server>()
        .add_observer(|_: On<FindOpponent>, mut commands: Commands| commands.queue(begin))
        .add_systems(
            Update,
            watch_server.run_if(not(resource_exists::<Room>)).in_set(Frame::Network),
        )
        .add_systems(Update, follow.run_if(resource_exists::<Search>).in_set(Frame::End))
        .add_systems(Update, remind.after(Frame::DrawScreen).before(Frame::DrawToast))
        .add_screen::<Searching, _>(show.run_if(resource_exists::<Search>));
}

struct Searching;

impl Screen for Searching {
    const NAME: Option<&str> = Some("search");
}

pub fn begin(world: &mut World) {
    quit_to_menu(world);
    if !world.contains_resource::<Search>() {
        Search::begin(world);
    }
    open(world, Searching);
}

fn watch_server(
    mut server: ResMut<Server>,
    address: Res<Address>,
    screens: Res<Screens>,
    time: Res<Time<Real>>,
) {
    let on_menu = screens.is_on::<MenuScreen>().then_some(ON_MENU_EVERY);
    server.keep_up(
        &address,
        time.elapsed(),
        on_menu.or(screens.is_on::<Searching>().then_some(ON_SEARCH_EVERY)),
    );
}

/// An opponent ends whatever is being played, except that a run is not thrown away unasked.
fn follow(world: &mut World) {
    let Some(outcome) = world.resource_mut::<Search>().poll() else { return };
    let search = world.remove_resource::<Search>().expect("it has just been polled");
    let code = match outcome {
        Ok(code) => code,
        Err(refusal) if is_engaged(world) => return ui::toast(world, text::refusal(refusal)),
        Err(refusal) => return notice::announce(world, Trouble::Refused(refusal)),
    };
    world.resource_mut::<ui::Focus>().feedback = Some(Effect::YourTurn);
    let go = move |world: &mut World| {
        world.insert_resource(search.into_link(code.clone()));
        enter(world, Destination::Room(code));
    };
    match world.get_resource::<Bout>().filter(|bout| bout.is_at_stake() && bout.setup.run.is_some())
    {
        Some(bout) => open(
            world,
            Question::new(
                tr!("search-found"),
                bout.mode.cost_of_leaving(bout),
                tr!("arcade-fight"),
                go,
            ),
        ),
        None => go(world),
    }
}

fn show(
    mut commands: Commands,
    mut ui: Ui,
    search: Res<Search>,
    server: Res<Server>,
    career: Res<Stored<Career>>,
) {
    let mut rows = ui.titled_dialog(tr!("lobby-quick"), vec2(460.0, 250.0));
    let ([back, stop], meanwhile) =
        (split(rows.bottom(ROW_HEIGHT), 0.5), rows.bottom(ROW_HEIGHT + 8.0));
    let (words, color) = if search.is_cut_off {
        (tr!("lobby-reconnecting"), theme::AMBER)
    } else {
        (tr!("lobby-looking"), theme::TEXT)
    };
    ui.picture.caption(words, rows.top(26.0), prose(20.0, color));
    ui.announce(words);
    let middle = rows.top(12.0).center();
    show_dots(&mut ui, middle);
    // A count that was taken before this search began does not have the player in it.
    let counted = server.activity.filter(|activity| activity.waiting > 0);
    let activity = counted.map(activity_words).unwrap_or_default();
    ui.picture.caption(&activity, rows.top(20.0), caps(17.0, theme::GREEN));
    ui.picture.caption(tr!("search-remark"), rows.rest(), prose(15.0, theme::MUTED));

    let rival = career.rating.fair_rival(None);
    ui.focus.default_to("rival");
    if ui.button(
        "rival",
        &tr!("search-meanwhile", name = rival.name.to_uppercase()),
        meanwhile,
        Tone::Primary,
    ) {
        commands.queue(close);
        commands.queue(|world: &mut World| versus::challenge(world, rival.into()));
    }
    if ui.back_button(tr!("menu"), back) {
        commands.queue(close);
    }
    if ui.button("stop", tr!("lobby-stop-looking"), stop, Tone::Plain) {
        commands.remove_resource::<Search>();
        commands.queue(close);
    }
}

fn draw_reminder(mut ui: Ui, screens: Res<Screens>, layout: Res<Layout>) {
    if !screens.is_on::<Searching>() && !screens.is_on::<MenuScreen>() {
        let y = if screens.is_on::<FightScreen>() { layout.floor_y + 16.0 } else { 11.0 };
        super::calls::draw_strip(&mut ui, tr!("lobby-looking"), y);
    }
}
