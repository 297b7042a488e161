//! `window.clash()`: a read-only view of the last frame, for tests and bug reports.

use std::{cell::RefCell, sync::Arc};

use bevy::prelude::*;
use clash_shared::{
    fight::{Body, Fight},
    report::TickReport,
    ruleset::Ruleset,
};
use serde::Serialize;

use crate::{
    Frame,
    nav::Screens,
    net::{NetReport, OnlineMatch, Room, Transport},
    paint::{Picture, ShownTexts},
    play::Bout,
    view::Stage,
};

thread_local! {
    /// The app is out of reach between frames, so each frame is left here for the page to ask about.
    static LATEST: RefCell<Snapshot> = RefCell::default();
}

/// What `window.clash()` returns, as JSON.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn inspect() -> String {
    LATEST.with_borrow(Snapshot::to_json)
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn screen_name() -> String {
    LATEST.with_borrow(Snapshot::screen).into()
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, publish_frame.in_set(Frame::End));
}

/// A frame's raw material. Nothing is formatted or hashed until somebody asks.
#[derive(Default)]
struct Snapshot {
    screen: Option<&'static str>,
    texts: ShownTexts,
    fight: Option<(Arc<Ruleset>, Fight)>,
    net: Option<NetReport>,
    heights_px: Option<Vec<f32>>,
}

#[derive(Serialize)]
struct Report<'a> {
    screen: &'a str,
    texts: Vec<TextReport<'a>>,
    fight: Option<TickReport<'a>>,
    net: &'a Option<NetReport>,
    heights_px: &'a Option<Vec<f32>>,
}

#[derive(Serialize)]
struct TextReport<'a> {
    text: &'a str,
    #[serde(flatten)]
    place: BoxReport,
    ink: BoxReport,
    size_px: f32,
    cut_off: bool,
    behind_dialog: bool,
}

#[derive(Serialize)]
struct BoxReport {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

impl From<Rect> for BoxReport {
    fn from(area: Rect) -> Self {
        Self { x: area.min.x, y: area.min.y, width: area.width(), height: area.height() }
    }
}

impl Snapshot {
    fn screen(&self) -> &'static str {
        self.screen.unwrap_or("loading")
    }

    fn to_json(&self) -> String {
        let texts =
            self.texts.iter().enumerate().map(|(index, (text, place, written))| TextReport {
                text,
                place: place.into(),
                ink: written.ink.into(),
                size_px: written.size,
                cut_off: written.is_cut_off,
                behind_dialog: self.texts.behind_dialog.is_some_and(|count| index < count),
            });
        let report = Report {
            screen: self.screen(),
            texts: texts.collect(),
            fight: self.fight.as_ref().map(|(rules, fight)| TickReport::of(rules, fight)),
            net: &self.net,
            heights_px: &self.heights_px,
        };
        serde_json::to_string(&report).expect("a report is plain data")
    }
}

fn publish_frame(
    screens: Res<Screens>,
    stage: Res<Stage>,
    mut picture: ResMut<Picture>,
    bout: Option<Res<Bout>>,
    room: Option<Res<Room>>,
    transport: Option<Res<Transport>>,
    online: Option<Res<OnlineMatch>>,
) {
    LATEST.with_borrow_mut(|snapshot| {
        let decided = bout.as_ref().is_some_and(|bout| bout.result().is_some());
        snapshot.screen =
            Some(if decided && screens.name == "fight" { "result" } else { screens.name });
        std::mem::swap(&mut snapshot.texts, &mut picture.texts);
        snapshot.heights_px = bout.as_ref().map(|bout| {
            let height =
                |body: &Body| stage.standing_height(bout.rules(), body) * picture.css_px_per_point;
            bout.fight.heroes().iter().map(height).collect()
        });
        snapshot.fight = bout.map(|bout| (bout.rules().clone(), bout.fight));
        snapshot.net = room
            .zip(transport)
            .map(|(room, transport)| NetReport::new(&room, &transport, online.as_deref()));
    });
}
