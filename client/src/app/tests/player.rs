//! A player of the whole game, who uses only keys, clicks and touches.
//!
//! The game's time stands still except in [`Player::advance`] and while the player waits for something.

use std::{
    cell::Cell,
    fs,
    path::PathBuf,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_window::{Window, WindowEvent, WindowFocused};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    TICKS_PER_SECOND,
    shown::{Control, Outline, Shown},
};
use crate::{
    app::{game, inspect},
    net::Address,
    platform::{Device, PadState, PageEvent, PointerAction},
};

/// Nothing listens on port 0, so a game that is opened here finds no server.
pub const HOME: &str = "http://127.0.0.1:0/";
/// Noon on 1 March 2026, in UTC.
const TODAY: u64 = 1_772_366_400;
/// Bevy takes no more than a quarter of a second from one frame.
const MOST_TICKS_A_FRAME: u32 = TICKS_PER_SECOND / 4;
/// A command is carried out in one frame, may begin a fight in the next, and shows in the third.
const FRAMES_TO_SETTLE: u32 = 3;
/// How much of the game's time to wait for something. It only ends a test that has failed.
const PATIENCE_TICKS: u32 = 150 * TICKS_PER_SECOND;
/// Two taps within this time and distance are a double tap, whose second half a new screen ignores.
const DOUBLE_TAP: (u32, f32) = (TICKS_PER_SECOND / 2 + 1, 48.0);

thread_local!(static DEVICES_MADE: Cell<u64> = const { Cell::new(0) });

pub struct Player {
    pub device: Device,
    /// What the last frame showed.
    pub shown: Shown,
    /// The window's, in CSS pixels.
    pub size: Vec2,
    /// The `links` of the host's `site.json`.
    pub site_links: Value,
    app: App,
    link: String,
    storage: Rc<TempDir>,
    ticks_passed: u32,
    last_tap: Option<(Vec2, u32)>,
}

impl Player {
    /// Somebody with a mouse and empty storage, who has not opened the game yet.
    pub fn new() -> Self {
        Self::with_storage(Rc::new(TempDir::new().unwrap()))
    }

    /// The same, on the game's first screen.
    pub fn at_menu() -> Self {
        Self::new().opened(HOME)
    }

    pub fn on_phone(width: f32, height: f32) -> Self {
        let mut player = Self::new();
        (player.size, player.device.has_touch_screen) = (vec2(width, height), true);
        player
    }

    /// Another tab of the same browser, which has not opened the game yet.
    pub fn new_tab(&self) -> Self {
        Self::with_storage(self.storage.clone())
    }

    fn with_storage(storage: Rc<TempDir>) -> Self {
        let mut device = Device::default();
        device.storage_folder = Some(storage.path().into());
        device.dice.seed(DEVICES_MADE.replace(DEVICES_MADE.get() + 1));
        device.seconds_since_1970 = TODAY;
        Self {
            device,
            shown: default(),
            site_links: json!([]),
            app: App::empty(),
            size: vec2(640.0, 360.0),
            link: HOME.into(),
            storage,
            ticks_passed: 0,
            last_tap: None,
        }
    }

    /// Starts with these lines of `settings.toml`, as if they had been chosen on an earlier visit.
    pub fn preferring(self, settings: &str) -> Self {
        self.store("settings.toml", settings);
        self
    }

    pub fn opened(mut self, link: &str) -> Self {
        self.open(link);
        self
    }

    /// Starts the game afresh, on the same storage. Its chance falls the same way every time.
    pub fn open(&mut self, link: &str) -> &mut Self {
        self.close();
        let mut address = Address::parse(link);
        address.links = serde_json::from_value(self.site_links.clone()).unwrap();
        address.has_server = address.page() != HOME || address.room().is_some();
        (self.link, self.last_tap) = (address.page().into(), None);
        self.device.room = address.room().and_then(Result::ok).map(|code| code.to_string());
        self.device.fragment.clear();
        self.device.opened = link.contains('#').then(|| link.into());
        fastrand::seed(self.device.dice.u64(..));
        self.app = self.device.run(|| {
            let mut app = game(address);
            app.add_plugins(inspect::plugin).finish();
            app.cleanup();
            app
        });
        self.resize(self.size.x, self.size.y)
    }

    /// Opens what the address bar holds, with the tab's claim to its seat.
    pub fn reload(&mut self) -> &mut Self {
        self.vanish();
        self.open(&self.address_bar())
    }

    /// Ends the game with no word to its room, as a crash would.
    pub fn vanish(&mut self) {
        self.device.is_reloading = true;
        self.close();
        self.device.is_reloading = false;
    }

    pub fn close(&mut self) {
        self.device.run(|| self.app = App::empty());
    }

    /// Gives a host's command without going through its screen.
    pub fn command(&mut self, command: clash_shared::room::HostCommand) {
        self.app.world_mut().resource_mut::<crate::net::Room>().command(command);
    }

    pub fn address_bar(&self) -> String {
        let room = self.device.room.as_ref().map(|code| format!("?room={code}"));
        format!("{}{}{}", self.link, room.unwrap_or_default(), self.device.fragment)
    }

    fn stored_path(&self, name: &str) -> PathBuf {
        self.storage.path().join("clash-circuit").join(name)
    }

    /// A file that was never stored is empty.
    pub fn stored(&self, name: &str) -> String {
        fs::read_to_string(self.stored_path(name)).unwrap_or_default()
    }

    pub fn store(&self, name: &str, text: &str) {
        fs::create_dir_all(self.stored_path("")).unwrap();
        fs::write(self.stored_path(name), text).unwrap();
    }

    pub fn outline(&self) -> Outline {
        serde_json::from_str(&self.device.outline).unwrap()
    }

    #[track_caller]
    pub fn control(&self, label: &str) -> Control {
        let found = self.outline().controls.into_iter().find(|control| control.label == label);
        found.unwrap_or_else(|| panic!("there is no {label} on {}", self.shown))
    }

    /// Runs a frame for each of these lengths, in ticks, and then looks at the screen.
    pub fn frames(&mut self, lengths: impl IntoIterator<Item = u32>) -> &mut Self {
        for ticks in lengths {
            // It is rounded up, so that a frame never falls just short of its last tick.
            let length =
                (Duration::from_secs(1) / TICKS_PER_SECOND + Duration::from_nanos(10)) * ticks;
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length));
            self.device.run(|| self.app.update());
            self.ticks_passed += ticks;
            self.shown.screen.clear();
        }
        if self.shown.screen.is_empty() {
            self.shown = serde_json::from_str(&inspect::inspect()).unwrap();
        }
        self
    }

    /// Lets what has been pressed take effect, with no time passing.
    pub fn settle(&mut self) -> &mut Self {
        self.frames((0..FRAMES_TO_SETTLE).map(|_| 0))
    }

    /// Lets this many ticks pass, in as few frames as the game allows.
    pub fn advance(&mut self, ticks: u32) -> &mut Self {
        let starts = (0..ticks).step_by(MOST_TICKS_A_FRAME as usize);
        self.frames(starts.map(|start| (ticks - start).min(MOST_TICKS_A_FRAME)))
    }

    /// Lets time pass until the screen meets a condition. Frames begin short and grow, so that what
    /// comes soon is not missed, and what comes late is reached quickly.
    #[track_caller]
    pub fn until(&mut self, is_met: impl Fn(&Shown) -> bool) -> &Shown {
        self.wait_for("what the test waits for", is_met)
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, is_met: impl Fn(&Shown) -> bool) -> &Shown {
        let (began, first_tick) = (Instant::now(), self.ticks_passed);
        while !is_met(&self.shown) {
            let waited = self.ticks_passed - first_tick;
            assert!(
                waited < PATIENCE_TICKS && began.elapsed() < super::rooms::patience(),
                "never saw {what}; last saw {}",
                self.shown
            );
            if !self.link.starts_with(HOME) {
                // A server keeps real time, so the game must not run ahead of it.
                let due = Duration::from_secs(waited.into()) / TICKS_PER_SECOND;
                thread::sleep(due.saturating_sub(began.elapsed()));
            }
            self.advance((waited / 8).clamp(1, MOST_TICKS_A_FRAME));
        }
        &self.shown
    }

    /// Waits for all of these exact texts to be on screen together.
    #[track_caller]
    pub fn sees(&mut self, texts: &[&str]) -> &Shown {
        self.wait_for(&format!("{texts:?}"), |shown| texts.iter().all(|text| shown.has(text)))
    }

    /// Waits for a text that has `part` in it, and gives that text.
    #[track_caller]
    pub fn sees_part(&mut self, part: &str) -> String {
        let shown = self.wait_for(part, |shown| shown.containing(part).is_some());
        shown.containing(part).unwrap().into()
    }

    #[track_caller]
    pub fn reaches(&mut self, screen: &str) -> &Shown {
        self.wait_for(screen, |shown| shown.screen == screen)
    }

    /// Waits for a text, and gives the place of the topmost one.
    #[track_caller]
    pub fn find(&mut self, label: &str) -> Rect {
        self.sees(&[label]).texts.iter().rfind(|shown| shown.text == label).unwrap().place.rect()
    }

    /// Clicks or taps each in turn, and never so quickly as to make a double click.
    #[track_caller]
    pub fn click(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let (at, (ticks, distance)) = (self.find(label).center(), DOUBLE_TAP);
            if let Some((_, then)) = self.last_tap.filter(|(last, _)| last.distance(at) < distance)
            {
                self.advance((then + ticks).saturating_sub(self.ticks_passed));
            }
            let at = self.find(label).center();
            self.tap(at);
        }
        self
    }

    pub fn tap(&mut self, at: Vec2) -> &mut Self {
        self.last_tap = Some((at, self.ticks_passed));
        self.point(0, PointerAction::Press, at).point(0, PointerAction::Release, at).settle()
    }

    /// One event of a finger, or of the mouse where there is no touch screen. The next frame hears it.
    pub fn point(&mut self, finger: u64, action: PointerAction, at: Vec2) -> &mut Self {
        let finger = self.device.has_touch_screen.then_some(finger);
        self.device.events.push(PageEvent::Pointer { finger, action, at: at.into() });
        self
    }

    /// Uses a control as a screen reader does, with no pointer.
    pub fn activate(&mut self, control: &Control) -> &mut Self {
        self.device.events.push(PageEvent::Activate { at: control.rect().center().into() });
        self.settle()
    }

    /// Makes a finger the device in use, and presses nothing.
    pub fn rest_finger(&mut self) -> &mut Self {
        self.point(0, PointerAction::Press, Vec2::ONE).point(0, PointerAction::Cancel, Vec2::ONE)
    }

    /// Its buttons and axes are then in `device.pads`.
    pub fn plug_pad(&mut self, axes: &[f32]) -> &mut Self {
        let id = self.device.pads.len() as u32;
        self.device.pads.push(PadState { id, buttons: 0, axes: axes.into() });
        self.settle()
    }

    #[track_caller]
    pub fn copy_link(&mut self) -> String {
        self.click(&["COPY LINK"]).device.clipboard.take().expect("nothing was copied")
    }

    /// Steps a named value until it is this one.
    #[track_caller]
    pub fn choose(&mut self, name: &str, value: &str) -> &mut Self {
        self.click(&[name]);
        for _ in 0..20 {
            if self.shown.value_of(name) == Some(value) {
                return self;
            }
            self.press(&[KeyCode::ArrowRight]);
        }
        panic!("{name} is never {value}");
    }

    pub fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        for &key in keys {
            self.key_down(key).key_up(key).settle();
        }
        self
    }

    /// The next frame hears it.
    pub fn key_down(&mut self, key: KeyCode) -> &mut Self {
        self.send_key(key, typed_by(key), ButtonState::Pressed)
    }

    pub fn key_up(&mut self, key: KeyCode) -> &mut Self {
        self.send_key(key, typed_by(key), ButtonState::Released)
    }

    /// Types into the field that has the focus.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                self.send_key(KeyCode::IntlRo, Key::Character(letter.to_string().into()), state);
            }
            self.frames([0]);
        }
        self.settle()
    }

    fn send_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) -> &mut Self {
        let window = Entity::PLACEHOLDER;
        let key = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.app.world_mut().write_message(WindowEvent::KeyboardInput(key));
        self.device.events.extend(state.is_pressed().then_some(PageEvent::Key));
        self
    }

    /// The browser's Back.
    pub fn back(&mut self) -> &mut Self {
        self.device.events.push(PageEvent::Back);
        self.settle()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.device.clipboard = Some(text.into());
        self.device.events.push(PageEvent::Paste);
        self.settle()
    }

    pub fn drop_file(&mut self, bytes: &[u8]) -> &mut Self {
        self.device.opened = Some(bytes.into());
        self.settle()
    }

    pub fn set_focus(&mut self, focused: bool) -> &mut Self {
        let event = WindowFocused { window: Entity::PLACEHOLDER, focused };
        self.app.world_mut().write_message(WindowEvent::WindowFocused(event));
        self.settle()
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.size = vec2(width, height);
        let world = self.app.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().resolution.set(width, height);
        self.settle()
    }

    /// Changes the language as Settings does, without leaving the screen.
    pub fn switch_language(&mut self, tag: &str) -> &mut Self {
        self.device.language = Some(tag.into());
        self.frames([0])
    }
}

/// What a key types on a US keyboard, where that matters to the game.
fn typed_by(key: KeyCode) -> Key {
    let name = format!("{key:?}").to_lowercase();
    match (key, name.strip_prefix("key").or(name.strip_prefix("digit"))) {
        (_, Some(letter)) => Key::Character(letter.into()),
        (KeyCode::Space, _) => Key::Space,
        (KeyCode::Backspace, _) => Key::Backspace,
        _ => Key::Unidentified(NativeKey::Unidentified),
    }
}
