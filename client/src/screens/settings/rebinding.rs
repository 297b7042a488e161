//! Changing what each key, button and axis does.

use crate::{
    input::{Devices, LocalInputs, is_shortcut_modifier},
    parts::prelude::*,
    settings::{Action, Bindings, Control, Profile},
};

/// Listening stops after this long. A pad cannot cancel it, since any of its buttons could be the
/// new binding.
const LISTEN_SECONDS: f32 = 6.0;
const DOUBLE_CLICK_SECONDS: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_screen::<Rebinding, _>(show_screen);
}

#[derive(Default)]
struct Rebinding {
    profile: Profile,
    /// A new control joins the action's others, and does not replace them.
    adds: bool,
    /// The action that the next press is for, and the seconds left to make it.
    listening: Option<(Action, f32)>,
    /// The last key that was pressed, if it was refused because the game leaves it to the system.
    refused: Option<Control>,
}

impl Screen for Rebinding {}

/// While two share the keyboard, its keys for playing alone do nothing, so player 1's are shown.
pub fn open(world: &mut World, profile: Profile) {
    let is_shared = profile == Profile::Keys && world.resource::<LocalInputs>().has_two_people;
    let profile = if is_shared { Profile::SharedKeys(0) } else { profile };
    nav::open(world, Rebinding { profile, ..default() });
}

fn show_screen(
    mut commands: Commands,
    mut ui: Ui,
    mut rebinding: Top<Rebinding>,
    mut settings: ResMut<Settings>,
    devices: Res<Devices>,
) {
    let mut bindings = settings.bindings.clone();
    if rebinding.show(&mut ui, &mut bindings, &devices) {
        commands.queue(close);
    }
    if bindings != settings.bindings {
        settings.bindings = bindings;
    }
}

impl Rebinding {
    /// Says whether the player is done.
    fn show(&mut self, ui: &mut Ui, bindings: &mut Bindings, devices: &Devices) -> bool {
        let (is_upright, gap) = (ui.picture.size.y > ui.picture.size.x, 6.0);
        let (across, row_count) = if is_upright { (2, 10) } else { (4, 6) };
        let size = vec2(
            if is_upright { 430.0 } else { 800.0 },
            row_count as f32 * (ROW_HEIGHT + gap) + 30.0,
        );
        let has_title = ui.picture.size.y > size.y + 100.0;
        let title = tr!("settings-controls");
        let area = if has_title { ui.titled_dialog(title, size).rest() } else { ui.dialog(size) };
        let mut rows = Rows::new(area, gap);
        ui.name_screen(tr!("settings-controls"));
        self.listen(ui, bindings);

        let [first, second] =
            if is_upright { [(); 2].map(|()| rows.row()) } else { split(rows.row(), 0.5) };
        ui.focus.default_to(tr!("rebind-device"));
        let profiles = [
            (Profile::Keys, tr!("rebind-alone")),
            (Profile::SharedKeys(0), tr!("rebind-player-1")),
            (Profile::SharedKeys(1), tr!("rebind-player-2")),
            (Profile::Pad(0), tr!("rebind-pad-1")),
            (Profile::Pad(1), tr!("rebind-pad-2")),
        ];
        ui.choice(tr!("rebind-device"), first, &mut self.profile, &profiles);
        let labels = [tr!("rebind-replaces"), tr!("rebind-is-added")];
        ui.either(tr!("rebind-new-control"), second, &mut self.adds, labels);
        let [back, restore] = split(rows.bottom(ROW_HEIGHT), 0.4);
        let cells: Vec<_> = (0..Action::all().count().div_ceil(across))
            .flat_map(|_| columns(rows.row(), across, gap))
            .collect();
        for (area, action) in cells.into_iter().zip(Action::all()) {
            self.show_action(ui, area, action, bindings, devices);
        }
        let (words, color) = self.remark(bindings, devices);
        ui.picture.caption(&words, rows.rest(), prose(14.0, color));
        ui.announce(words);
        let is_done = ui.back_button(tr!("back"), back);
        if ui.button("restore", tr!("restore-defaults"), restore, Tone::Plain) {
            bindings.restore(self.profile);
        }
        is_done
    }

    fn listen(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        let Some((action, seconds_left)) = self.listening.take() else { return };
        let (whole, wants_key) = (ui.picture.bounds(), !matches!(self.profile, Profile::Pad(_)));
        match ui.focus.overhear() {
            Some(Control::Key(KeyCode::Escape)) => {}
            Some(control @ Control::Key(key)) if is_shortcut_modifier(key) => {
                self.refused = Some(control)
            }
            Some(control)
                if matches!(control, Control::Key(_)) == wants_key
                    && control.to_string().parse() == Ok(control) =>
            {
                if !self.adds {
                    bindings.clear(self.profile, action);
                }
                bindings.add(self.profile, action, control);
            }
            _ if seconds_left < 0.0 => {}
            // The second half of a double click is taken, and does not cancel what the first began.
            _ if ui.focus.take_click(whole).is_some()
                && seconds_left < LISTEN_SECONDS - DOUBLE_CLICK_SECONDS => {}
            _ => self.listening = Some((action, seconds_left - ui.elapsed())),
        }
        ui.focus.is_overhearing = self.listening.is_some();
    }

    fn show_action(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        action: Action,
        bindings: &Bindings,
        devices: &Devices,
    ) {
        let is_asked = self.listening.is_some_and(|(asked, _)| asked == action);
        let labels: Vec<_> = bindings
            .of(self.profile, action)
            .iter()
            .map(|&control| devices.label(control))
            .collect();
        let (words, color) = match labels.join("  ") {
            _ if is_asked => (tr!("rebind-press-now").into(), theme::CYAN),
            words if bindings.conflict(self.profile, action).is_some() => {
                (format!("!  {words}"), theme::AMBER)
            }
            words if words.is_empty() => (tr!("rebind-nothing").into(), theme::MUTED),
            words => (words, theme::TEXT),
        };
        if ui.blank_button(
            action.name(),
            &format!("{}: {words}", action.label()),
            area,
            Tone::selected_if(is_asked),
        ) {
            (self.listening, ui.focus.is_overhearing) = (Some((action, LISTEN_SECONDS)), true);
            self.refused = None;
            ui.focus.move_to(action.name());
        }
        let name = ui.picture.text(
            &action.label(),
            vec2(area.min.x + 10.0, area.center().y),
            caps(15.0, theme::MUTED).aligned(Align::Left).within(area.width() * 0.45),
        );
        let style = prose(16.0, color).aligned(Align::Right).within(area.max.x - name.max.x - 18.0);
        ui.picture.text(&words, vec2(area.max.x - 10.0, area.center().y), style);
    }

    fn remark(&self, bindings: &Bindings, devices: &Devices) -> (String, crate::paint::Rgba) {
        let conflict = Action::all()
            .find_map(|action| Some((action, bindings.conflict(self.profile, action)?)));
        if let Some(control) = self.refused {
            let key = devices.label(control);
            return (tr!("rebind-refused", key = key), theme::AMBER);
        }
        match (self.listening, conflict) {
            (Some((action, _)), _) => {
                let words = match self.profile {
                    Profile::Pad(_) => tr!("rebind-press-button", action = action.label()),
                    _ => tr!("rebind-press-key", action = action.label()),
                };
                (words, theme::CYAN)
            }
            (_, Some((action, (control, user, other)))) => {
                let (key, action, other) = (devices.label(control), action.label(), other.label());
                let words = if user == self.profile {
                    tr!("rebind-conflict", key = key, action = action, other = other)
                } else {
                    tr!("rebind-conflict-other", key = key, action = action, other = other)
                };
                (words, theme::AMBER)
            }
            _ => (tr!("rebind-hint").into(), theme::MUTED),
        }
    }
}
