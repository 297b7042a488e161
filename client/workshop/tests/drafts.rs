//! Edits as the interface sends them, on every built-in fighter.

use clash_shared::ruleset::{Pack, Ruleset, fighter_schema};
use clash_workshop::{Draft, Edit, pack_named, shelf};
use serde_json::{Value, json};

fn heroes() -> impl Iterator<Item = &'static str> {
    Ruleset::newest().heroes().iter().map(|hero| hero.id.as_str())
}

fn open(fighter: &str) -> Draft {
    Draft::open(pack_named(fighter).unwrap())
}

fn attempt(draft: &mut Draft, edit: Value) -> Result<(), String> {
    let edit: Edit = serde_json::from_value(edit).unwrap();
    draft.apply(&[edit]).map_err(|refusal| refusal.0)
}

fn edited(fighter: &str, edit: Value) -> (String, Value) {
    let mut draft = open(fighter);
    attempt(&mut draft, edit.clone()).unwrap_or_else(|cause| panic!("{fighter}, {edit}: {cause}"));
    draft.contents()
}

fn move_in<'a>(files: &'a Value, id: &str) -> &'a Value {
    let mut moves = files["fighter"]["moves"].as_array().unwrap().iter();
    moves.find(|attack| attack["id"] == id).unwrap_or(&Value::Null)
}

fn move_ids(fighter: &str) -> impl Iterator<Item = &'static str> + use<> {
    Ruleset::newest().hero(fighter).unwrap().moves.iter().map(|attack| attack.id.as_str())
}

#[test]
fn every_built_in_fighter_opens_and_saves_unchanged() {
    for hero in heroes() {
        let mut draft = open(hero);
        assert_eq!(draft.rehearse(&[]).unwrap().0, pack_named(hero).unwrap().to_single_file());
        draft.apply(&[]).unwrap();
        assert!(!draft.can_undo());
    }
}

#[test]
fn an_edit_changes_its_own_line_and_keeps_the_comment() {
    let before = open("ranger").contents().0;
    let (after, _) = edited(
        "ranger",
        json!({ "edit": "set", "path": ["fighter", "body", "weight_percent"], "value": 90 }),
    );
    assert_eq!(
        after,
        before.replace("weight_percent = 100 # lower", "weight_percent = 90 # lower")
    );
}

#[test]
fn a_reordered_part_takes_its_comment_with_it() {
    let (text, _) = edited(
        "ranger",
        json!({ "edit": "reorder", "path": ["look", "parts"], "from": 3, "to": 1 }),
    );
    assert!(
        text.find("# The tails of the coat.\n[[parts]]\nshape.quad").unwrap()
            < text.find("# The boomerang on the back.").unwrap()
    );
}

#[test]
fn the_limits_on_a_pack_refuse_an_edit_and_nothing_changes() {
    let mut draft = open("mage");
    let wide = json!([{ "shape": { "circle": { "at": { "x": 50 }, "radius": 4 } } }]);
    for (path, value, cause) in [
        (json!(["fighter", "body", "size_percent"]), json!(150), "from 70 to 125"),
        (json!(["look", "moves", "kick", "effect"]), json!("beam"), "cannot flash"),
        (json!(["look", "moves", "special", "projectile_parts"]), wide, "within 36 px"),
        (json!(["fighter", "moves", 99, "name"]), json!("Nothing"), "no such field"),
    ] {
        let refusal = attempt(&mut draft, json!({ "edit": "set", "path": path, "value": value }))
            .unwrap_err();
        assert!(refusal.contains(cause) && !draft.can_undo(), "{refusal}");
    }
}

#[test]
fn a_later_start_takes_the_rest_of_the_move_with_it() {
    let (_, files) =
        edited("ranger", json!({ "edit": "retime", "id": "kick", "from": 21, "to": 25 }));
    let kick = move_in(&files, "kick");
    let windows = ["hitboxes", "hurtboxes", "cancels"].map(|list| &kick[list][0]["ticks"]);
    assert_eq!(
        json!([kick["length_ticks"], kick["cooldown_ticks"], windows]),
        json!([47, 62, [[25, 30], [12, 42], [25, 38]]])
    );
}

#[test]
fn a_move_can_become_any_kind_and_back() {
    for (kind, id) in ["strike", "throw", "shot", "utility"]
        .into_iter()
        .flat_map(|kind| ["kick", "special", "throw"].map(|id| (kind, id)))
    {
        let mut draft = open("mage");
        for kind in [kind, "strike"] {
            attempt(&mut draft, json!({ "edit": "set_kind", "id": id, "kind": kind })).unwrap();
            assert_eq!(move_in(&draft.contents().1, id)["kind"], kind);
        }
    }
}

#[test]
fn every_move_that_has_a_command_can_be_borrowed() {
    for (lender, borrower) in
        heroes().flat_map(|lender| heroes().map(move |borrower| (lender, borrower)))
    {
        let lent = open(lender).contents().1;
        for id in move_ids(lender).filter(|id| move_in(&lent, id)["commands"] != json!([])) {
            let (_, files) =
                edited(borrower, json!({ "edit": "borrow", "fighter": lender, "id": id }));
            assert_eq!(move_in(&files, id)["name"], move_in(&lent, id)["name"]);
            assert_eq!(files["look"]["moves"][id], lent["look"]["moves"][id]);
        }
    }
}

#[test]
fn a_borrowed_signature_brings_what_it_needs_and_replaces_the_old_one() {
    let (_, files) =
        edited("ranger", json!({ "edit": "borrow", "fighter": "knight", "id": "parry" }));
    assert!(move_in(&files, "riposte").is_object() && move_in(&files, "boomerang").is_null());
    let (_, files) =
        edited("knight", json!({ "edit": "borrow", "fighter": "monk", "id": "stance" }));
    let counter = files["fighter"]["counters"][0]["id"].as_str().unwrap();
    assert!(
        files["look"]["counter_poses"][counter].is_object() && move_in(&files, "riposte").is_null()
    );
}

#[test]
fn everything_on_the_shelf_fits_every_fighter_and_replaces_the_last_of_its_kind() {
    for (hero, (shelf, items)) in
        heroes().flat_map(|hero| shelf().into_iter().map(move |shelf| (hero, shelf)))
    {
        let (mut draft, wear) =
            (open(hero), |item| json!({ "edit": "wear", "shelf": shelf, "item": item }));
        items.iter().rev().for_each(|item| attempt(&mut draft, wear(item)).unwrap());
        assert_eq!(draft.contents().1, edited(hero, wear(&items[0])).1, "{hero}, {shelf}");
    }
}

#[test]
fn a_change_of_stance_carries_to_the_idle_loop_and_never_to_a_contact_pose() {
    let before = open("knight").contents().1["look"].take();
    let lean = |pose: &Value| pose["lean"].as_i64().unwrap();
    let leaning = lean(&before["poses"]["stance"]) + 9;
    let after = edited(
        "knight",
        json!({ "edit": "set", "path": ["look", "poses", "stance", "lean"], "value": leaning }),
    )
    .1["look"]
        .take();
    assert_eq!(lean(&after["poses"]["stance"]), leaning);
    assert_eq!(lean(&after["motion"]["idle"][0]), lean(&before["motion"]["idle"][0]) + 9);
    assert_ne!(after["moves"], before["moves"]);
    assert!(
        move_ids("knight")
            .all(|id| after["moves"][id]["contact"] == before["moves"][id]["contact"])
    );
}

fn random_edit(dice: &mut fastrand::Rng, files: &Value) -> Value {
    let (mut path, mut value) = (Vec::new(), files);
    while path.len() < 2 || dice.u8(..8) > 0 {
        let inner: Vec<_> = match value {
            Value::Object(table) => table.iter().map(|(key, inner)| (json!(key), inner)).collect(),
            Value::Array(list) => {
                list.iter().enumerate().map(|(index, inner)| (json!(index), inner)).collect()
            }
            _ => Vec::new(),
        };
        let Some((step, inner)) = dice.choice(inner) else { break };
        path.push(step);
        value = inner;
    }
    let lender = dice.choice(Vec::from_iter(heroes())).unwrap();
    let id = dice.choice(Vec::from_iter(move_ids(lender))).unwrap();
    match (dice.u8(..10), value) {
        (0, _) => json!({ "edit": "borrow", "fighter": lender, "id": id }),
        (1, _) => json!({ "edit": "delete_move", "id": id }),
        (2, _) => json!({ "edit": "retime", "id": id, "from": dice.u8(..40), "to": dice.u8(..40) }),
        (3, _) => json!({ "edit": "remove", "path": path }),
        (4..7, Value::Array(list)) => {
            json!({ "edit": "insert", "path": path, "index": dice.usize(..4), "value": list.first() })
        }
        (_, Value::Array(_)) => {
            json!({ "edit": "reorder", "path": path, "from": dice.usize(..4), "to": dice.usize(..4) })
        }
        _ => {
            json!({ "edit": "set", "path": path, "value": value.as_i64().unwrap_or(0) + dice.i64(-5..5) })
        }
    }
}

#[test]
fn random_edits_undo_to_the_same_text_and_redo_to_the_same_text() {
    for (seed, hero) in (0..).zip(heroes()) {
        let (mut dice, mut draft) = (fastrand::Rng::with_seed(seed), open(hero));
        let mut texts = vec![draft.contents().0];
        for _ in 0..60 {
            let edit = random_edit(&mut dice, &draft.contents().1);
            attempt(&mut draft, edit).ok();
            texts.push(draft.contents().0);
        }
        texts.dedup();
        assert!(texts.len() > 15, "{}", texts.len());
        for text in texts.iter().rev() {
            assert_eq!(draft.rehearse(&[]).unwrap().0, *text);
            draft.undo();
        }
        texts.iter().for_each(|_| draft.redo());
        assert_eq!(*draft.pack(), Pack::from_single_file(texts.last().unwrap()).unwrap());
    }
}

fn names_in(schema: &Value, names: &mut Vec<String>) {
    let listed = ["enum", "names", "situations", "buttons"]
        .into_iter()
        .filter_map(|key| schema[key].as_array());
    names.extend(
        listed.flatten().chain([&schema["const"]]).filter_map(Value::as_str).map(String::from),
    );
    let properties = schema["properties"].as_object().into_iter().flatten();
    names.extend(properties.clone().map(|(name, _)| name.clone()));
    let choices = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    let inner = properties
        .map(|(_, inner)| inner)
        .chain(choices)
        .chain([&schema["items"], &schema["additionalProperties"]]);
    inner.filter(|inner| inner.is_object()).for_each(|inner| names_in(inner, names));
}

#[test]
fn every_field_and_value_of_the_format_has_plain_words() {
    let (mut schema, mut names) = (fighter_schema().to_value(), Vec::new());
    // No pack may have this.
    schema["properties"]["fighter"]["properties"].as_object_mut().unwrap().remove("enemy");
    names_in(&schema, &mut names);
    names.extend(shelf().into_iter().flat_map(|(shelf, items)| items.into_iter().chain([shelf])));
    let words = include_str!("../../../assets/locales/en/workshop.ftl");
    names.retain(|name| !words.contains(&format!("\n{name} = ")));
    assert_eq!(names, [""; 0]);
}
