//! The game's side of the workshop. The page's interface edits a pack and gives orders. The game draws the fighter under
//! that interface, stores each version as one of the player's packs, and plays it.

use clash_shared::ruleset::{Id, Pack};
use serde::Deserialize;
use serde_json::json;

use super::{replays, training, versus};
use crate::{
    library::packs::{self, OwnPack, OwnPacks},
    paint::Look,
    parts::prelude::*,
    view::Model,
};

pub fn plugin(app: &mut App) {
    if platform::workshop::IS_AVAILABLE {
        app.world_mut().resource_mut::<Menu>().small_buttons.push((|| tr!("menu-workshop"), enter));
    }
    app.add_systems(Update, obey.in_set(Frame::Network))
        .add_systems(
            Update,
            choose_look.run_if(on_top::<Workshop>).after(Frame::Observe).before(Frame::DrawStage),
        )
        .add_systems(Update, (report, stay_awake.run_if(on_top::<Workshop>)).after(Frame::End))
        .add_screen::<Workshop, _>(draw);
}

#[derive(Default)]
struct Workshop {
    /// The version that is stored. A copy of a built-in fighter has none until it is edited.
    draft: Option<OwnPack>,
    shown: Option<Fighter>,
    view: View,
    /// The page has yet to be told where the handles are.
    is_changed: bool,
}

impl Screen for Workshop {
    const NAME: Option<&str> = Some("workshop");

    fn way_back() -> Option<&'static str> {
        Some(tr!("menu-workshop"))
    }
}

#[derive(Default, Deserialize)]
struct View {
    /// Where the feet are, in CSS pixels, and how many of those make one of the arena's.
    origin: [f32; 2],
    zoom: f32,
    is_ink: bool,
    model: Model,
}

/// What the page asks for, through `web/lazy-workshop.js`.
#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
enum Order {
    Enter,
    Leave,
    /// From a fight or a replay.
    Return,
    /// Later saves replace this pack, if it is the player's own.
    Begin {
        id: Id,
    },
    Preview {
        text: String,
    },
    View {
        view: Box<View>,
    },
    Save {
        pack: Pack,
    },
    /// Opens the screen on which packs are added and removed.
    Manage,
    Train,
    Spar,
    Watch {
        replay: String,
    },
    Export,
    OfferShortLink {
        link: String,
    },
}

fn enter(world: &mut World) {
    if !is_engaged(world) && !world.resource::<Screens>().contains::<Workshop>() {
        open(world, Workshop::default());
    }
}

fn tell(news: serde_json::Value) {
    platform::workshop::tell(&news.to_string());
}

fn with_workshop<T>(world: &mut World, act: impl FnOnce(&mut Workshop) -> T) -> Option<T> {
    world.resource_mut::<Screens>().get_mut::<Workshop>().map(act)
}

fn obey(world: &mut World) {
    while let Some(order) = platform::workshop::take_order() {
        match serde_json::from_str(&order) {
            Ok(order) => carry_out(world, order),
            Err(error) => error!("an order from the workshop: {error}"),
        }
    }
}

fn carry_out(world: &mut World, order: Order) {
    let draft = world.resource::<Screens>().get::<Workshop>().and_then(|it| it.draft.clone());
    match order {
        Order::Enter => enter(world),
        // The player may have left, or been called to a match, since it was given.
        _ if !world.resource::<Screens>().contains::<Workshop>() => {}
        Order::Leave => quit_to_menu(world),
        Order::Manage => open(world, PacksScreen),
        Order::Return => back_to::<Workshop>(world),
        Order::Begin { id } => {
            let own = world
                .resource::<Stored<OwnPacks>>()
                .iter()
                .find(|own| own.pack.id() == id)
                .cloned();
            with_workshop(world, |workshop| workshop.draft = own);
        }
        Order::Preview { text } => {
            with_workshop(world, |it| {
                (it.shown, it.is_changed) = (Pack::preview(&text).ok(), true)
            });
        }
        Order::View { view } => {
            with_workshop(world, |it| (it.view, it.is_changed) = (*view, true));
        }
        Order::Save { pack } => {
            let source = draft.as_ref().map(|own| own.source.clone());
            let source =
                source.unwrap_or_else(|| format!("workshop-{:x}", platform::unguessable_bits()));
            let edited = OwnPack { source, pack };
            let saved = packs::save_draft(world, draft.as_ref(), &edited);
            with_workshop(world, |workshop| {
                workshop.draft = saved.is_ok().then_some(edited).or(draft)
            });
            tell(json!({ "news": "saved", "trouble": saved.unwrap_or_else(Some) }));
        }
        // A draft that could not be stored is not among the fighters, and the page has said why.
        Order::Train | Order::Spar | Order::Export if draft.is_none() => {}
        Order::Train | Order::Spar => {
            packs::refresh(world);
            if matches!(order, Order::Train) {
                training::enter(world)
            } else {
                versus::spar(world)
            }
            world.resource_mut::<Bout>().versus_card = None;
        }
        Order::Watch { replay } => {
            replays::watch(world, Replay::from_file(replay.as_bytes(), None))
        }
        Order::Export => {
            tell(json!({ "news": "notice", "words": draft.map(|own| save_pack(&own.pack)) }))
        }
        Order::OfferShortLink { link } => offer_short_link(link)(world),
    }
}

fn choose_look(workshop: Top<Workshop>, mut picture: ResMut<Picture>) {
    picture.look = if workshop.view.is_ink { Look::Ink } else { Look::Neon };
}

/// A drag on the page is no gesture of the game's, and must still show in its own frame.
fn stay_awake(mut picture: ResMut<Picture>) {
    picture.is_at_rest = false;
}

fn draw(mut commands: Commands, mut ui: Ui, mut workshop: Top<Workshop>) {
    if ui.focus.take(Command::Back) {
        commands.queue(close);
    }
    let (picture, is_changed) = (&mut *ui.picture, std::mem::take(&mut workshop.is_changed));
    let [high, low] =
        [theme::PANEL, theme::RAISED.mix(theme::BORDER, 0.25)].map(|it| it.printed_as(Rgba::PAPER));
    picture.draw(Shape::rect(picture.bounds().inflate(2.0)).fill_y(high, low));
    let Some(fighter) = &workshop.shown else { return };
    let View { origin, zoom, model, .. } = &workshop.view;
    let in_css =
        Affine2::from_scale_angle_translation(vec2(*zoom, -zoom), 0.0, Vec2::from(*origin));
    let to_points = Affine2::from_scale(Vec2::splat(picture.css_px_per_point.recip()));
    let handles = picture.within(to_points * in_css, |picture| model.draw(picture, fighter));
    if is_changed {
        tell(json!({ "news": "drawn", "handles": handles }));
    }
}

/// Where the player is, as the page needs to know it.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Place {
    #[default]
    Outside,
    Inside,
    /// In a fight or a replay that was started there.
    Trying,
    /// On some other screen over it.
    Covered,
}

fn report(
    mut screens: ResMut<Screens>,
    own: Res<Stored<OwnPacks>>,
    roster: Res<Roster>,
    settings: Res<Settings>,
    address: Res<Address>,
    mut told: Local<Place>,
) {
    let place = match screens.contains::<Workshop>() {
        false => Place::Outside,
        true if screens.is_on::<Workshop>() => Place::Inside,
        true if screens.contains::<FightScreen>() => Place::Trying,
        true => Place::Covered,
    };
    let has_moved = std::mem::replace(&mut *told, place) != place;
    if place != Place::Outside && (has_moved || roster.is_changed()) {
        let listed = |hero: &Fighter| {
            let pack = roster.pack(hero.id).cloned().map_or(hero.id.to_string(), String::from);
            let color = format!("#{:06x}", hero.appearance.colors.main.0);
            json!({ "id": hero.id, "name": text::fighter(hero), "color": color, "pack": pack, "is_own": own.has(hero.id) })
        };
        let fighters = Vec::from_iter(roster.heroes().iter().map(listed));
        tell(
            json!({ "news": "roster", "fighters": fighters, "chosen": settings.fighter, "page": address.page(), "is_full": own.is_full() }),
        );
    }
    if has_moved {
        tell(json!({ "news": "place", "place": place }));
    }
    if own.is_changed()
        && let Some(workshop) = screens.get_mut::<Workshop>()
        && let Some(edited) = workshop.draft.as_ref().and_then(|draft| own.successor(draft))
    {
        tell(json!({ "news": "edited", "pack": edited.pack }));
        workshop.draft = Some(edited.clone());
    }
}
