//! Ready heads, weapons and cloaks, from `assets/shelf.toml`.

use toml_edit::{DocumentMut, Item};

use crate::{
    Refusal,
    files::{Files, entries, rearrange, text},
};

fn stock() -> DocumentMut {
    include_str!("../../../assets/shelf.toml").parse().expect("the shelf is TOML")
}

/// Each shelf's name, with the names of what is on it.
pub fn shelf() -> Vec<(String, Vec<String>)> {
    let names = |shelf: &Item| {
        shelf.as_table().into_iter().flatten().map(|(name, _)| name.into()).collect()
    };
    stock().iter().map(|(name, shelf)| (name.into(), names(shelf))).collect()
}

/// Which shelf a part would have come from, if any.
fn shelf_of(part: &Item) -> Option<&'static str> {
    let shape =
        part["shape"].clone().into_value().map(|shape| shape.to_string()).unwrap_or_default();
    match text(part, "on") {
        "head" => Some("heads"),
        "weapon" | "weapon_tip" => Some("weapons"),
        _ if text(part, "shape") == "helmet" => Some("heads"),
        _ => (shape.contains("sway") || shape.contains("cloth_")).then_some("cloaks"),
    }
}

/// Puts an item on, in place of all the parts of its kind.
pub fn wear(files: &mut Files, shelf: &str, item: &str) -> Result<(), Refusal> {
    let stock = stock();
    let new =
        stock.get(shelf).and_then(|shelf| shelf.get(item)).ok_or("the shelf has no such thing")?;
    rearrange(&mut files.look["parts"], |parts| {
        parts.retain(|part| shelf_of(part) != Some(shelf));
        let is_near_arm =
            |part: &Item| part["shape"].get("arm").is_some_and(|arm| text(arm, "side") == "near");
        let is_in_front = |part: &Item| text(part, "shape") == "scarf_collar" || is_near_arm(part);
        let place = match shelf {
            "cloaks" => 0,
            "heads" => parts.iter().position(is_in_front).unwrap_or(parts.len()),
            _ => parts.len(),
        };
        parts.splice(place..place, entries(new).cloned());
    });
    Ok(())
}
