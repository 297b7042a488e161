//! Short links. Each stands for the fragment of a link that is too long for a chat.

use clash_shared::{
    replay::Replay,
    requests::{Decline, SHORT_ID_CHARS},
    ruleset::Pack,
};
use sha2::{Digest, Sha512_256};

use super::Posts;
use crate::storage::LinkRow;

/// The numbers that may follow a replay in a link.
const NUMBERS: [&str; 4] = ["side", "drill", "daily", "score"];
const ID_LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

impl Posts {
    /// The same thing always gets the same id, and has its time begin again.
    pub async fn shorten(&self, link: String) -> Result<String, Decline> {
        let row = self.check(link, |link| read(link).ok_or(Decline::Unreadable)).await?;
        let hash = Sha512_256::digest(&row.fragment);
        let letter = |byte: &u8| char::from(ID_LETTERS[usize::from(byte % 32)]);
        let id: String = hash[..SHORT_ID_CHARS].iter().map(letter).collect();
        let is_kept = self.query(|database| database.add_link(&id, &row, self.max_links)).await?;
        if is_kept { Ok(id) } else { Err(Decline::Full) }
    }

    pub async fn short_link(&self, id: &str) -> Result<LinkRow, Decline> {
        // PostgreSQL fails on some text, and that would be taken for an outage.
        if !id.bytes().all(|letter| ID_LETTERS.contains(&letter)) {
            return Err(Decline::Gone);
        }
        self.query(|database| database.link(id)).await?.ok_or(Decline::Gone)
    }
}

/// The fragment is written afresh from what was read, so that nothing else can be stored in it.
fn read(link: &str) -> Option<LinkRow> {
    if let Some(pack) = Pack::from_link(link) {
        let pack = pack.ok()?;
        let title = format!("{}, a player-made fighter for Clash Circuit", pack.name());
        return Some(LinkRow { title, fragment: pack.to_link("") });
    }
    let replay = Replay::from_link(link)?.ok()?;
    let number = |name| Replay::number_in_link(link, name);
    let numbers = NUMBERS.into_iter().filter_map(|name| Some(format!("&{name}={}", number(name)?)));
    let [first, second] = [0, 1].map(|side| match &*replay.metadata.names[side] {
        "" => &*replay.setup.rules[replay.setup.fighters[side]].name,
        name => name,
    });
    let title = match (number("drill"), number("daily")) {
        (Some(_), _) => format!("{first} vs {second}: try this moment in Clash Circuit"),
        (_, Some(day)) => format!("Beat my daily run {day} in Clash Circuit"),
        _ if replay.setup.run.is_some() => format!("{first} on the roof: a Clash Circuit replay"),
        _ => format!("{first} vs {second}: a Clash Circuit replay"),
    };
    Some(LinkRow { title, fragment: replay.to_link("") + &String::from_iter(numbers) })
}
