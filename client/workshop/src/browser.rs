//! What `client/web/workshop/` calls. Anything structured crosses as JSON, and a refusal is thrown as its words.

use std::sync::Arc;

use clash_check::{SEARCHES, USUAL_MATCHES};
use clash_shared::{
    network::{self, Network},
    ruleset::{Fighter, Id, Pack, Ruleset, fighter_schema},
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Draft, Edit, Refusal, files, pack_named};

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0.into()
    }
}

fn read_edits(json: &str) -> Result<Vec<Edit>, Refusal> {
    serde_json::from_str(json).map_err(|error| Refusal(error.to_string()))
}

/// What is the same for every draft.
#[wasm_bindgen]
pub fn format() -> String {
    let files = Ruleset::built_in_files(Ruleset::newest_version());
    let poses = files
        .iter()
        .find(|(path, _)| *path == "poses.toml")
        .and_then(|(_, text)| text.parse().ok());
    json!({
        "schema": fighter_schema(),
        "shelf": crate::shelf(),
        "common_poses": poses.map(files::to_json),
        "half_width_px": Ruleset::newest().tuning.body.half_width_px,
    })
    .to_string()
}

#[wasm_bindgen]
pub struct Editor(Draft);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn open(fighter: &str) -> Result<Self, Refusal> {
        Ok(Self(Draft::open(pack_named(fighter)?)))
    }

    pub fn state(&self) -> String {
        let (draft, pack) = (&self.0, String::from(self.0.pack().clone()));
        json!({ "contents": draft.contents(), "pack": pack, "can_undo": draft.can_undo(), "can_redo": draft.can_redo() }).to_string()
    }

    pub fn rehearse(&self, edits: &str) -> Result<String, Refusal> {
        Ok(json!(self.0.rehearse(&read_edits(edits)?)?).to_string())
    }

    pub fn apply(&mut self, edits: &str) -> Result<(), Refusal> {
        self.0.apply(&read_edits(edits)?)
    }

    pub fn adopt(&mut self, pack: &str) -> Result<(), Refusal> {
        self.0.adopt(pack_named(pack)?);
        Ok(())
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn redo(&mut self) {
        self.0.redo();
    }
}

/// Plays a draft, in a worker.
#[wasm_bindgen]
pub struct Checker {
    rules: Arc<Ruleset>,
    id: Id,
}

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn open(text: &str) -> Result<Self, Refusal> {
        let pack = Pack::from_single_file(text)?;
        Ok(Self { id: pack.id(), rules: Ruleset::newest().with_packs([pack]) })
    }

    fn fighter(&self) -> &Fighter {
        self.rules.hero(&self.id).expect("the rules were made with it")
    }

    pub fn advantage(&self, slot: usize) -> String {
        json!(
            self.fighter()
                .moves
                .get(slot)
                .map(|attack| clash_check::advantage::of(&self.rules, attack))
        )
        .to_string()
    }

    pub fn install_network(bytes: &[u8]) -> Result<(), JsError> {
        network::install(Network::from_bytes(bytes)?);
        Ok(())
    }

    /// A check is the searches, and then the matches against each of the roster.
    pub fn steps(&self) -> usize {
        SEARCHES.len() + clash_check::roster(&self.rules).count()
    }

    pub fn step(&self, number: usize) -> String {
        let (rules, fighter) = (&self.rules, self.fighter());
        if let Some(search) = SEARCHES.get(number) {
            let found = search(rules, fighter).into_iter().map(|found| {
                json!({ "kind": found.kind, "id": found.move_id, "field": found.field, "replay": found.replay.to_link("") })
            });
            return json!({ "findings": Vec::from_iter(found) }).to_string();
        }
        let matchup = clash_check::roster(rules).nth(number - SEARCHES.len()).map(|opponent| {
            let wins = (0..USUAL_MATCHES)
                .filter(|&number| clash_check::wins(rules, fighter, opponent, number));
            json!({ "id": opponent.id, "percent": 100 * wins.count() as u32 / USUAL_MATCHES })
        });
        json!({ "matchup": matchup }).to_string()
    }
}
