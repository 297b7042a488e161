//! Carries a change of the stance to the poses that were built on it.

use toml_edit::{Item, Value};

use crate::files::{Files, entries, for_each_entry, number, set};

/// A joint that is within this many pixels of the stance's, or an angle within this many degrees, was built on it.
const NEAR: f64 = 12.0;
const FIELDS: [&str; 7] = ["hip", "lean", "near_hand", "far_hand", "aim", "near_foot", "far_foot"];

/// An angle's one number, or a point's two.
fn numbers(field: &Item) -> Vec<f64> {
    number(field).into_iter().chain(entries(field).filter_map(number)).collect()
}

pub fn carry(before: &Files, after: &mut Files) {
    for field in FIELDS {
        let of_stance =
            |files: &Files| Some(numbers(files.look.get("poses")?.get("stance")?.get(field)?));
        if let (Some(old), Some(new)) = (of_stance(before), of_stance(after))
            && old != new
        {
            Shift { field, old, new }.spread(after.look.as_item_mut(), NEAR);
        }
    }
}

struct Shift {
    field: &'static str,
    old: Vec<f64>,
    new: Vec<f64>,
}

impl Shift {
    /// Goes through every pose under `item`. A contact pose stays, since it must reach its hitbox, and the idle loop
    /// always follows.
    fn spread(&self, item: &mut Item, near: f64) {
        if item.get("hip").is_some() {
            return self.shift(&mut item[self.field], near);
        }
        for_each_entry(item, |entry| self.spread(entry, near));
        for (key, inner) in item.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut())
        {
            let is_pose = inner.get("hip").is_some();
            match key.get() {
                "stance" | "contact" if is_pose => {}
                "idle" => self.spread(inner, f64::INFINITY),
                _ => self.spread(inner, near),
            }
        }
    }

    fn shift(&self, field: &mut Item, near: f64) {
        let own = numbers(field);
        if own.len() != self.old.len()
            || own.len() != self.new.len()
            || own.iter().zip(&self.old).any(|(own, old)| (own - old).abs() > near)
        {
            return;
        }
        let moved =
            |axis: usize| Value::from((own[axis] + self.new[axis] - self.old[axis]).round() as i64);
        set(field, if own.len() == 1 { moved(0) } else { (0..own.len()).map(moved).collect() });
    }
}
