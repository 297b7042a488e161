//! A ghost as text, for a link, a file or storage. `docs/cpu.md` gives the format.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use super::{FULL_TRUST, Ghost};
use crate::{link, seal};

/// What comes before the ghost in a link. A fragment is never sent to the server.
const LINK_MARK: &str = "#ghost=";
const FORMAT_VERSION: u8 = 1;
/// What its leanings may take, so that any name fits beside them.
pub(super) const MAX_LEANING_BYTES: usize = 1240;

/// Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadGhost {
    #[error("This is longer than any ghost, which is at most {} characters.", Ghost::MAX_CHARS)]
    TooLarge,
    #[error("This ghost has been cut short, altered or damaged.")]
    Damaged,
    #[error("This ghost is from a newer version of the game. Update to fight it.")]
    Newer,
}

impl Ghost {
    /// Of its text. That leaves nearly 200 for the page's address, in a link of under 2,000.
    pub const MAX_CHARS: usize = 1800;

    /// Letters that are safe in a link.
    pub fn to_text(&self) -> String {
        let bytes = postcard::to_extend(self, vec![FORMAT_VERSION]).expect("a vector grows");
        URL_SAFE_NO_PAD.encode(seal::add(bytes))
    }

    pub fn from_text(text: &str) -> Result<Self, BadGhost> {
        if text.len() > Self::MAX_CHARS {
            return Err(BadGhost::TooLarge);
        }
        let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| BadGhost::Damaged)?;
        match seal::open(&bytes) {
            Some([FORMAT_VERSION, payload @ ..]) => {
                match postcard::take_from_bytes::<Self>(payload) {
                    Ok((ghost, [])) if ghost.trust <= FULL_TRUST => Ok(ghost),
                    _ => Err(BadGhost::Damaged),
                }
            }
            Some(&[version, ..]) if version > FORMAT_VERSION => Err(BadGhost::Newer),
            _ => Err(BadGhost::Damaged),
        }
    }

    /// `page` is where the game is served.
    pub fn to_link(&self, page: &str) -> String {
        format!("{page}{LINK_MARK}{}", self.to_text())
    }

    /// `None` if the link holds none.
    pub fn from_link(link: &str) -> Option<Result<Self, BadGhost>> {
        link::read(link, LINK_MARK, Self::from_text)
    }
}
