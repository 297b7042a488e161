//! The daily run's board. Each score on it has been proved by playing its replay.

use std::hash::{Hash, Hasher};

use clash_shared::{
    daily::{Claim, Day},
    replay::Replay,
    requests::{BOARD_PLACES, Decline, PostedRun},
    room::{Name, PlayerId},
    ruleset::Ruleset,
};
use xxhash_rust::xxh64::Xxh64;

use super::Posts;
use crate::storage::RunRow;

impl Posts {
    pub async fn board(&self, day: u32) -> Result<Vec<PostedRun>, Decline> {
        let rows = self.query(|database| database.runs(day)).await?;
        let posted = |RunRow { player, name, score, .. }| {
            let player = serde_json::from_value(String::into(player)).ok()?;
            Some(PostedRun { player, name: name.into(), score: score as u32 })
        };
        Ok(rows.into_iter().filter_map(posted).collect())
    }

    pub async fn run(&self, day: u32, player: PlayerId) -> Result<String, Decline> {
        self.query(|database| database.run_link(day, player)).await?.ok_or(Decline::Gone)
    }

    /// Gives the board as it then is.
    pub async fn post_run(
        &self,
        key: &str,
        name: &Name,
        link: String,
    ) -> Result<Vec<PostedRun>, Decline> {
        let today = Day::at(self.registry.clock.read().seconds_since_1970);
        let claim = self.check(link, move |link| proved(link, today)).await?;
        let (day, player, inputs) =
            (claim.day.0, PlayerId::of_secret(key).to_string(), hash_of_inputs(&claim));
        let mut others = self.query(|database| database.runs(day)).await?;
        others.retain(|row| row.player != player);
        let score = i64::from(claim.score);
        if others.iter().any(|row| row.inputs == inputs) {
            return Err(Decline::Copied);
        }
        if others.get(BOARD_PLACES - 1).is_some_and(|last| last.score >= score) {
            return Err(Decline::TooLow);
        }
        let taken: Vec<Name> = others.into_iter().map(|row| row.name.into()).collect();
        let name = name.distinct_from(&Vec::from_iter(&taken)).to_string();
        let (row, link) = (RunRow { player, name, score, inputs }, claim.to_link(""));
        self.query(|database| database.add_run(day, &row, &link)).await?;
        self.board(day).await
    }
}

/// A run that began before midnight may end after it, so yesterday's board is still open.
fn proved(link: &str, today: Day) -> Result<Claim, Decline> {
    let mut replay = Replay::from_link(link).and_then(Result::ok).ok_or(Decline::Unreadable)?;
    // The only name that is shown is the one on the board, which the operator can remove.
    replay.metadata.names = Default::default();
    let claim = Claim::from_link(link, &replay).ok_or(Decline::Unreadable)?;
    let is_open = today.0.checked_sub(claim.day.0).is_some_and(|days| days <= 1)
        && replay.setup.rules.id == Ruleset::newest().id;
    if is_open && claim.check().is_ok() { Ok(claim) } else { Err(Decline::Unproved) }
}

fn hash_of_inputs(claim: &Claim) -> i64 {
    let mut hasher = Xxh64::new(0);
    claim.replay.inputs.iter().for_each(|[hero, _]| hero.bits().hash(&mut hasher));
    hasher.finish() as i64
}
