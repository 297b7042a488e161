//! What a game asks of a server outside any room. It sends one [`Request`] on `/ask`, and gets one [`Answer`].

use serde::{Deserialize, Serialize};

use crate::room::{Name, PlayerId};

/// Many chats take no longer message.
pub const CHAT_LIMIT_CHARS: usize = 2000;
/// The longest link that a server keeps, or takes as the proof of a score.
pub const MAX_LINK_BYTES: usize = 48 << 10;
pub const SHORT_LINK_DAYS: u32 = 90;
pub const BOARD_PLACES: usize = 20;
/// The name of a short link's id in its query.
const SHORT_LINK_KEY: &str = "s=";
pub const SHORT_ID_CHARS: usize = 12;

/// A `link` may be just its fragment, from the `#`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Activity,
    Board {
        day: u32,
    },
    /// The link that proves a place on the board.
    Run {
        day: u32,
        player: PlayerId,
    },
    /// `key` is a secret, by which a better run takes the place of the same player's last.
    Post {
        key: String,
        name: Name,
        link: String,
    },
    Shorten {
        link: String,
    },
    Lengthen {
        id: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Activity(Activity),
    /// Best first.
    Board(Vec<PostedRun>),
    Link(String),
    Short {
        id: String,
    },
    Declined(Decline),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// Those who are in a room, or waiting.
    pub online: usize,
    /// For a quick match.
    pub waiting: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PostedRun {
    pub player: PlayerId,
    pub name: Name,
    pub score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decline {
    /// The server or its database is not answering, or has too much to check.
    Unavailable,
    TooOften,
    TooLarge,
    /// The request, or the link in it, is not what it should be.
    Unreadable,
    /// The server keeps no more links until some have had their time.
    Full,
    Gone,
    /// The run is not today's or yesterday's under the newest rules, or does not reach its score.
    Unproved,
    /// Somebody else has posted this very run.
    Copied,
    TooLow,
}

/// `page` is where the game is served.
pub fn short_link(page: &str, id: &str) -> String {
    format!("{page}?{SHORT_LINK_KEY}{id}")
}

/// The id in a short link, whatever a chat has put after it.
pub fn short_id(link: &str) -> Option<&str> {
    let query = link.split('#').next()?.split_once('?')?.1;
    let value = query.split('&').find_map(|pair| pair.strip_prefix(SHORT_LINK_KEY))?;
    value.split(|letter: char| !letter.is_ascii_alphanumeric()).next()
}
