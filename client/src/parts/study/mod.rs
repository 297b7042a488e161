//! What Training and the replay viewer share: the overlays, and the controls of time.

mod boxes;
mod hit_log;
mod hit_sheet;
mod inputs;
mod meter;
pub mod time;

use clash_shared::training::Meter;

use crate::{
    director::{Director, Scene},
    hud::combo_room,
    layout::Covered,
    parts::prelude::*,
    play::{BoutBegan, Clock, History},
    settings::Overlays,
    view::{Stage, arena_point},
};

pub fn plugin(app: &mut App) {
    let forget_meter = |mut meter: ResMut<LatestMeter>| *meter = default();
    let overlays = app.world().resource::<Settings>().overlays;
    app.insert_resource(overlays)
        .add_systems(Update, keep_overlays.in_set(Frame::DrawToast))
        .init_resource::<LatestMeter>()
        .add_systems(Update, forget_meter.run_if(on_message::<BoutBegan>).in_set(Frame::Observe));
}

/// It stays after its exchange has left the history.
#[derive(Resource, Default)]
struct LatestMeter(Meter);

/// The overlays are a resource of their own, as the screens that change them also read the settings.
fn keep_overlays(overlays: Res<Overlays>, mut settings: ResMut<Settings>) {
    if settings.overlays != *overlays {
        settings.overlays = *overlays;
    }
}

pub fn choose_overlays(ui: &mut Ui, sheet: &mut Sheet, overlays: &mut Overlays) {
    ui.switch(tr!("study-boxes"), sheet.cell(), &mut overlays.boxes);
    ui.switch(tr!("study-inputs"), sheet.cell(), &mut overlays.inputs);
    ui.switch(tr!("study-hit-log"), sheet.cell(), &mut overlays.hit_log);
    ui.switch(tr!("study-meter"), sheet.cell(), &mut overlays.meter);
    ui.switch(tr!("study-hit-sheet"), sheet.cell(), &mut overlays.hit_sheet);
    let labels = [tr!("study-120-hz"), tr!("study-60-hz")];
    ui.either(tr!("study-count-in"), sheet.cell(), &mut overlays.in_frames, labels);
}

#[derive(SystemParam)]
pub struct Study<'w> {
    pub layout: Res<'w, Layout>,
    pub bout: ResMut<'w, Bout>,
    pub overlays: ResMut<'w, Overlays>,
    scene: Res<'w, Scene>,
    stage: Res<'w, Stage>,
    director: Res<'w, Director>,
    covered: ResMut<'w, Covered>,
    meter: ResMut<'w, LatestMeter>,
}

impl Study<'_> {
    pub fn clock(&mut self) -> &mut Clock {
        &mut self.bout.offline_mut().clock
    }

    /// The area between the HUD and the floor.
    pub fn sky(&self) -> Rect {
        let (layout, margin) = (&self.layout, self.layout.pick([16.0, 6.0, 4.0]));
        Rect::new(margin, layout.hud_bottom + 3.0, layout.size.x - margin, layout.floor_y)
    }

    /// Draws the overlays in what is left of the sky. `beside` is room for the meter, if there is any
    /// beside a toolbar.
    pub fn show(&mut self, ui: &mut Ui, mut sky: Rows, beside: Option<Rect>) {
        self.overlays.boxes ^= ui.focus.take(Command::Tool(Tool::Boxes));
        let (overlays, small) = (*self.overlays, self.layout.pick([14.0, 11.0, 11.0]));
        let side = self.bout.own_side();
        if overlays.boxes {
            ui.picture.within(self.stage.to_screen, |picture| boxes::draw(picture, &self.scene));
        }
        if overlays.meter {
            self.read_meter();
            let own_row =
                sky.top(beside.map_or(small * 5.7, |row| small * 5.7 - row.height() - 5.0));
            let row = beside.unwrap_or(own_row);
            let size = vec2(row.width().min(720.0), small * 5.7);
            let left =
                if beside.is_some() { row.max.x - size.x } else { row.center().x - size.x / 2.0 };
            let area = rect(left, row.min.y, size.x, size.y);
            meter::draw(&mut ui.picture, area, &self.meter.0, side, overlays);
        }
        let rest = sky.rest();
        let is_upright = self.layout.form == Form::Upright;
        // The lists leave room below them for a combo's figures, and on an upright phone for the fighters.
        let lists = Rect { max: rest.max - Vec2::Y * combo_room(&self.layout), ..rest };
        let rest = if is_upright { lists } else { rest };
        let has_lists = overlays.inputs || overlays.hit_log || overlays.hit_sheet;
        let down_to = if is_upright && has_lists {
            rest.max.y - 28.0
        } else if overlays.meter || beside.is_none() {
            rest.min.y
        } else {
            0.0
        };
        let has_sides = has_lists || is_upright && overlays.meter;
        *self.covered =
            Covered { down_to, has_sides, heads_stay_below: is_upright, ..*self.covered };
        let mut is_free = [true; 2];
        if let Some(hit) = self.director.last_hit.filter(|_| overlays.hit_sheet) {
            // The hit sheet goes on the side away from the hit, so that it does not cover what is
            // being scrubbed through.
            let side = usize::from(arena_point(hit.event.point).x < self.scene.view().x);
            let width = if is_upright { rest.width() } else { (rest.width() * 0.39).min(460.0) };
            // An upright phone has too little sky for legible lanes, so there it may reach down to the floor.
            let room = if is_upright { self.layout.floor_y - rest.min.y } else { rest.height() };
            let height = room.min(self.layout.pick([224.0, 172.0, 180.0]));
            let area = rect([rest.min.x, rest.max.x - width][side], rest.min.y, width, height);
            is_free = [!is_upright && side == 1, !is_upright && side == 0];
            let now = self.bout.offline().fight.tick();
            if let Some(tick) = hit_sheet::show(ui, area, self.bout.rules(), &hit, now, overlays) {
                self.clock().frozen = true;
                self.clock().seek(tick);
            }
        }
        if overlays.inputs && is_free[0] {
            inputs::draw(&mut ui.picture, lists, small, self.bout.offline(), side, overlays);
        }
        if overlays.hit_log && is_free[1] {
            hit_log::draw(&mut ui.picture, lists, small, &self.scene.rules, &self.scene.fight);
        }
    }

    fn read_meter(&mut self) {
        let (now, is_cut) = (self.bout.offline().fight.tick(), self.scene.cut_to.is_some());
        let latest = |ticks: u32| -> Vec<_> {
            (now.saturating_sub(ticks)..=now)
                .filter_map(|tick| self.bout.history.get(tick))
                .collect()
        };
        if is_cut || Meter::read(self.bout.rules(), &latest(60)).is_some() {
            self.meter.0 =
                Meter::read(self.bout.rules(), &latest(History::TICKS)).unwrap_or_default();
        }
    }
}
