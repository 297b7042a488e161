//! Edits to a move that touch many fields, in all three files.

use toml_edit::{Item, Value};

use crate::{
    Refusal,
    files::{Files, entries, for_each_entry, forget_place, rearrange, set, text},
};

const NO_SUCH_MOVE: &str = "there is no such move";
/// What each kind of move needs, as it is at first.
const FIELDS_OF_KINDS: [(&str, &[&str], &str); 4] = [
    (
        "hitboxes",
        &["strike", "throw"],
        "[{ ticks = [12, 15], range_px = 80, bottom_px = 60, top_px = 95 }]",
    ),
    (
        "shot",
        &["shot"],
        "{ release_tick = 15, flight = \"level\", range_px = 400, speed_px_per_s = 520, radius_px = 14, height_px = 78 }",
    ),
    (
        "on_hit",
        &["strike", "throw", "shot"],
        "{ damage = 8, stun_ticks = 20, knockback_px_per_s = 260 }",
    ),
    ("on_block", &["strike", "shot"], "{ stun_ticks = 12, push_px_per_s = 260 }"),
];

fn find<'a>(files: &'a mut Files, id: &str) -> Result<&'a mut Item, Refusal> {
    let slot = entries(&files.fighter["moves"]).position(|attack| text(attack, "id") == id);
    Ok(&mut files.fighter["moves"][slot.ok_or(NO_SUCH_MOVE)?])
}

fn list<'a>(item: &'a Item, key: &str) -> impl Iterator<Item = &'a Item> + use<'a> {
    item.get(key).into_iter().flat_map(entries)
}

fn words<'a>(item: &'a Item, key: &str) -> Vec<&'a str> {
    list(item, key).filter_map(Item::as_str).collect()
}

fn keys<'a>(item: &'a Item, key: &str) -> Vec<&'a str> {
    item.get(key)
        .and_then(Item::as_table_like)
        .into_iter()
        .flat_map(|it| it.iter().map(|(id, _)| id))
        .collect()
}

fn is_follow_up(attack: &Item) -> bool {
    attack.get("follow_up").and_then(Item::as_bool) == Some(true)
        || words(attack, "commands").is_empty()
}

/// The moves that this one can turn into.
fn sequels(attack: &Item) -> impl Iterator<Item = &str> {
    let ripostes = list(attack, "parries").map(|parry| text(parry, "riposte"));
    ripostes.chain(list(attack, "cancels").flat_map(|cancel| words(cancel, "into")))
}

fn remove(item: &mut Item, key: &str) {
    item.as_table_like_mut().map(|table| table.remove(key));
}

/// Leaves a list that is missing, or that loses nothing, as it is.
fn retain(item: &mut Item, key: &str, keeps: impl Fn(&Item) -> bool) {
    if !list(item, key).all(&keeps) {
        rearrange(&mut item[key], |entries| entries.retain(keeps));
    }
}

pub fn retime(files: &mut Files, id: &str, from: i64, to: i64) -> Result<(), Refusal> {
    let attack = find(files, id)?;
    let moved = |tick: i64| if tick >= from { tick + to - from } else { tick.min(to) };
    let change = |item: &mut Item, change: &dyn Fn(i64) -> i64| {
        if let Some(tick) = item.as_integer() {
            set(item, change(tick));
        }
    };
    change(&mut attack["length_ticks"], &moved);
    change(&mut attack["cooldown_ticks"], &|ticks| (ticks + to - from).max(0));
    for (key, field) in attack.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut()) {
        match key.get() {
            "shot" => change(&mut field["release_tick"], &moved),
            "charge" => change(&mut field["hold_tick"], &|tick| tick.min(to - 2).max(0)),
            _ => for_each_entry(field, |entry| {
                if let Some(last) = entry.get("ticks").and_then(|ticks| ticks[1].as_integer()) {
                    let last = (moved(last + 1) - 1).max(0);
                    change(&mut entry["ticks"][0], &|first| moved(first).min(last));
                    set(&mut entry["ticks"][1], last);
                }
            }),
        }
    }
    Ok(())
}

/// Gives the move the fields that its new kind needs, and takes away those that it cannot have.
pub fn set_kind(files: &mut Files, id: &str, kind: &str) -> Result<(), Refusal> {
    let attack = find(files, id)?;
    let first_hitbox =
        attack.get("hitboxes").and_then(|boxes| boxes.get(0)?["ticks"][0].as_integer());
    let began =
        first_hitbox.or(attack.get("shot").and_then(|shot| shot["release_tick"].as_integer()));
    set(&mut attack["kind"], kind);
    for (field, kinds, usual) in FIELDS_OF_KINDS {
        if !kinds.contains(&kind) {
            remove(attack, field);
        } else if attack.get(field).is_none() {
            set(&mut attack[field], usual.parse::<Value>().expect("it is TOML"));
            match (field, began) {
                ("shot", Some(tick)) => set(&mut attack[field]["release_tick"], tick),
                ("hitboxes", Some(tick)) => {
                    set(&mut attack[field][0]["ticks"], Value::from_iter([tick; 2]))
                }
                _ => {}
            }
        }
    }
    let (has_hitbox, is_shot) = (attack.get("hitboxes").is_some(), kind == "shot");
    for (field, is_allowed) in [("inescapable", kind == "throw"), ("charge", kind != "utility")] {
        if !is_allowed {
            remove(attack, field);
        }
    }
    let animation = &mut files.look["moves"][id];
    for (field, is_allowed) in
        [("effect", has_hitbox), ("projectile", is_shot), ("projectile_parts", is_shot)]
    {
        if !is_allowed {
            remove(animation, field);
        }
    }
    if is_shot && animation.get("projectile").is_none() {
        set(&mut animation["projectile"], "orb");
    }
    Ok(())
}

/// Takes a move with its poses, its counters, its follow-ups, and the other moves that use those counters. Each
/// replaces any move that has its id, or that it would hide.
pub fn borrow(files: &mut Files, lender: &Files, id: &str) -> Result<(), Refusal> {
    let offered = Vec::from_iter(entries(&lender.fighter["moves"]));
    let mut wanted =
        Vec::from_iter(offered.iter().copied().find(|attack| text(attack, "id") == id));
    if wanted.is_empty() {
        return Err(NO_SUCH_MOVE.into());
    }
    let uses = |attack| [keys(attack, "needs"), keys(attack, "adds")].concat();
    let is_among = |wanted: &[&Item], other: &Item| {
        wanted.iter().any(|it| text(it, "id") == text(other, "id"))
    };
    while let Some(&more) =
        offered.iter().filter(|other| !is_among(&wanted, other)).find(|&&other| {
            wanted.iter().any(|&attack| {
                is_follow_up(other) && sequels(attack).any(|id| id == text(other, "id"))
                    || uses(attack).iter().any(|counter| uses(other).contains(counter))
            })
        })
    {
        wanted.push(more);
    }

    // The lender's order decides which of two equal commands is tried first.
    for &attack in offered.iter().filter(|attack| is_among(&wanted, attack)) {
        let id = text(attack, "id");
        let is_replaced = |own: &Item| {
            let is_hidden = !is_follow_up(own)
                && !is_follow_up(attack)
                && own.get("finisher").is_some() == attack.get("finisher").is_some()
                && keys(own, "needs") == keys(attack, "needs")
                && words(own, "commands").iter().all(|it| words(attack, "commands").contains(it));
            text(own, "id") == id || is_hidden && !is_among(&wanted, own)
        };
        rearrange(&mut files.fighter["moves"], |moves| {
            // A move with the same command that asks for more, as a stance's does, must stay after it.
            let is_overriding = |own: &Item| {
                (keys(own, "needs").len() > keys(attack, "needs").len()
                    || own.get("finisher").is_some())
                    && words(own, "commands")
                        .iter()
                        .any(|it| words(attack, "commands").contains(it))
            };
            let place = moves.iter().position(|own| text(own, "id") == id || is_overriding(own));
            let place = place.unwrap_or(moves.len());
            let place = moves[..place].iter().filter(|own| !is_replaced(own)).count();
            moves.retain(|own| !is_replaced(own));
            moves.insert(place, attack.clone());
        });
        let mut animation = lender.look["moves"][id].clone();
        animation.as_table_mut().into_iter().for_each(forget_place);
        if files.look["moves"].is_value() {
            animation.make_value();
        }
        files.look["moves"][id] = animation;
    }
    for counter in list(lender.fighter.as_item(), "counters") {
        let id = text(counter, "id");
        let is_owned = list(files.fighter.as_item(), "counters").any(|own| text(own, "id") == id);
        if !is_owned && wanted.iter().any(|&attack| uses(attack).contains(&id)) {
            rearrange(&mut files.fighter["counters"], |counters| counters.push(counter.clone()));
            if let Some(pose) = lender
                .look
                .get("counter_poses")
                .and_then(|poses| poses.get(id)?.clone().into_value().ok())
            {
                set(&mut files.look["counter_poses"][id], pose.decorated(" ", " "));
            }
        }
    }
    drop_loose_ends(files);
    Ok(())
}

pub fn delete(files: &mut Files, id: &str) {
    retain(files.fighter.as_item_mut(), "moves", |attack| text(attack, "id") != id);
    drop_loose_ends(files);
}

/// Removes each move that nothing can start, each counter that no move uses, and every mention of a move that has gone.
fn drop_loose_ends(Files { fighter, look, tactics }: &mut Files) {
    let (fighter, look, tactics) =
        (fighter.as_item_mut(), look.as_item_mut(), tactics.as_item_mut());
    let reached = Vec::from_iter(list(fighter, "moves").flat_map(sequels).map(String::from));
    retain(fighter, "moves", |attack| {
        !words(attack, "commands").is_empty() || reached.iter().any(|id| id == text(attack, "id"))
    });
    let ids = Vec::from_iter(list(fighter, "moves").map(|attack| text(attack, "id").to_owned()));
    let exists = |id: &str| ids.iter().any(|own| own == id);
    let names_a_move = |id: &Item| id.as_str().is_some_and(exists);
    for_each_entry(&mut fighter["moves"], |attack| {
        retain(attack, "parries", |parry| exists(text(parry, "riposte")));
        for_each_entry(&mut attack["cancels"], |cancel| retain(cancel, "into", names_a_move));
        retain(attack, "cancels", |cancel| !words(cancel, "into").is_empty());
    });
    let used =
        list(fighter, "moves").flat_map(|attack| [keys(attack, "needs"), keys(attack, "adds")]);
    let used = Vec::from_iter(used.flatten().map(String::from));
    let is_used = |id: &str| used.iter().any(|own| own == id);
    retain(fighter, "counters", |counter| is_used(text(counter, "id")));
    for (key, keeps) in [("moves", &exists as &dyn Fn(&str) -> bool), ("counter_poses", &is_used)] {
        let gone =
            Vec::from_iter(keys(look, key).into_iter().filter(|id| !keeps(id)).map(String::from));
        gone.iter().for_each(|id| remove(&mut look[key], id));
    }
    if tactics.get("cpu").is_some() {
        ["favourites", "always"]
            .into_iter()
            .for_each(|key| retain(&mut tactics["cpu"], key, names_a_move));
    }
    let is_possible = |step: &Item| {
        step.as_table_like().is_some_and(|step| step.iter().all(|(_, id)| names_a_move(id)))
    };
    retain(tactics, "trials", |trial| list(trial, "steps").all(is_possible));
}
