//! What a frame shows: the report of `window.clash()`, and the outline that a screen reader is given.

use std::fmt;

use bevy::math::Rect;
use serde::Deserialize;
use serde_json::Value;

/// `window.clash()`, as docs/scripting.md describes it.
#[derive(Default, Deserialize)]
pub struct Shown {
    pub screen: String,
    pub texts: Vec<Text>,
    pub fight: Value,
    pub net: Value,
    pub heights_px: Option<Vec<f32>>,
}

#[derive(Deserialize)]
pub struct Text {
    pub text: String,
    /// For a control's label, this is the whole control.
    #[serde(flatten)]
    pub place: Area,
    pub ink: Area,
    pub size_px: f32,
    pub cut_off: bool,
    pub behind_dialog: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Area {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

impl Area {
    pub fn rect(self) -> Rect {
        Rect::new(self.x, self.y, self.x + self.width, self.y + self.height)
    }
}

impl Shown {
    pub fn words(&self) -> Vec<&str> {
        self.texts.iter().map(|shown| &*shown.text).collect()
    }

    pub fn has(&self, text: &str) -> bool {
        self.words().contains(&text)
    }

    /// The first text that has `part` in it.
    pub fn containing(&self, part: &str) -> Option<&str> {
        self.words().into_iter().find(|text| text.contains(part))
    }

    /// The text that follows a name, which is how a setting's value is drawn.
    pub fn value_of(&self, name: &str) -> Option<&str> {
        let words = self.words();
        words.get(words.iter().rposition(|&text| text == name)? + 1).copied()
    }

    pub fn tick(&self) -> i64 {
        self.fight["tick"].as_i64().expect("there is no fight")
    }

    pub fn fighter(&self, index: usize) -> &Value {
        &self.fight["fighters"][index]
    }

    pub fn hp(&self, index: usize) -> i64 {
        self.fighter(index)["hp"].as_i64().expect("there is no such fighter")
    }

    pub fn x(&self, index: usize) -> f64 {
        self.fighter(index)["x"].as_f64().expect("there is no such fighter")
    }

    pub fn y(&self, index: usize) -> f64 {
        self.fighter(index)["y"].as_f64().expect("there is no such fighter")
    }

    pub fn state(&self, index: usize) -> &str {
        self.fighter(index)["state"].as_str().expect("there is no such fighter")
    }

    /// The move of each of this tick's events of one kind.
    pub fn moves_in(&self, kind: &str) -> Vec<&Value> {
        let events = self.fight["events"].as_array().into_iter().flatten();
        events.filter(|event| event["kind"] == kind).map(|event| &event["move"]).collect()
    }

    pub fn confirmed_tick(&self) -> i64 {
        self.net["confirmed_tick"].as_i64().unwrap_or(-1)
    }

    /// How many are in the room.
    pub fn people(&self) -> usize {
        self.net["roster"]["people"].as_array().map_or(0, Vec::len)
    }

    /// The first screen, with no fight or room left behind it.
    pub fn is_bare_menu(&self) -> bool {
        self.screen == "menu" && self.fight.is_null() && self.net.is_null()
    }
}

/// For the message of a test that fails.
impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {:?}\nfight: {}\nnet: {}", self.screen, self.words(), self.fight, self.net)
    }
}

#[derive(Deserialize)]
pub struct Outline {
    pub title: String,
    pub controls: Vec<Control>,
}

#[derive(Deserialize)]
pub struct Control {
    pub label: String,
    /// Only a slider has one.
    pub value: Option<u32>,
    area: [f32; 4],
}

impl Control {
    pub fn rect(&self) -> Rect {
        let [left, top, right, bottom] = self.area;
        Rect::new(left, top, right, bottom)
    }
}
