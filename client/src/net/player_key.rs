//! Who this player is to a room: a secret that the device keeps, and that a link can move to another.

use bevy::prelude::*;
use clash_shared::room::{KEY_LINK_MARK, Name, PlayerId, RoomCode, key_for_room, key_link};

use crate::{
    platform,
    store::{File, Format, Part, Stored},
    text::tr,
};

/// The device's secret, which is empty until it has first been in a room.
#[derive(Clone, Default, PartialEq)]
pub struct KeyFile(pub String);

impl File for KeyFile {
    const NAME: &str = "player_key.txt";
    const FORMAT: Format<Self> =
        Format { read: |text| Ok(Self(text.trim().into())), write: |key| format!("{}\n", key.0) };
    /// A key is never merged. A backup adds it itself, and a restore asks which to use.
    const PARTS: &[Part<Self>] = &[];

    fn unsaved_words() -> &'static str {
        tr!("night-key-unsaved")
    }
}

#[derive(Resource, Clone)]
pub struct PlayerKey {
    pub(super) secret: String,
    /// It has come from another device, which may still be in the room.
    pub(super) takes_over: bool,
}

impl PlayerKey {
    /// A key from the command line or from a link. This does not store it.
    pub fn given(secret: String) -> Self {
        Self { secret, takes_over: true }
    }

    pub fn random() -> Self {
        Self { secret: hex::encode(random_bytes::<16>()), takes_over: false }
    }

    /// The key in use. Unless one has been given it is the device's, which is made at first use.
    pub fn of(world: &mut World) -> Self {
        if !world.contains_resource::<Self>() {
            let secret =
                world.get_resource_or_init::<Stored<KeyFile>>().update(|KeyFile(secret)| {
                    if secret.is_empty() {
                        *secret = Self::random().secret;
                    }
                    secret.clone()
                });
            world.insert_resource(Self { secret, takes_over: false });
        }
        world.resource::<Self>().clone()
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// What the daily board is told in place of this key. It differs each day, so that it links no two days' runs.
    pub fn for_board(&self, day: u32) -> String {
        key_for_room(
            &self.secret,
            &format!("BOARD{day}").parse().expect("it is letters and digits"),
        )
    }

    pub(super) fn id_in(&self, code: &RoomCode) -> PlayerId {
        PlayerId::of_secret(&key_for_room(&self.secret, code))
    }
}

/// What moves to another device.
pub struct KeyLink {
    pub key: PlayerKey,
    pub code: RoomCode,
    pub name: Name,
}

#[derive(Debug)]
pub struct DamagedLink;

impl KeyLink {
    /// `page` is where the game is served.
    pub fn to_link(&self, page: &str) -> String {
        key_link(page, &self.code, &self.name, &self.key.secret)
    }

    /// `None` if the link holds no key.
    pub fn from_link(link: &str) -> Option<Result<Self, DamagedLink>> {
        let digits = link
            .split_once(KEY_LINK_MARK)?
            .1
            .split(|letter: char| !letter.is_ascii_hexdigit())
            .next()?;
        Some(Self::from_digits(digits).ok_or(DamagedLink))
    }

    fn from_digits(digits: &str) -> Option<Self> {
        let text = String::from_utf8(hex::decode(digits).ok()?).ok()?;
        // The last line's end shows that the link was not cut short.
        let [code, name, secret] = text.strip_suffix('\n')?.splitn(3, '\n').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self {
            key: PlayerKey::given(secret.into()),
            code: code.parse().ok()?,
            name: name.to_owned().into(),
        })
    }
}

pub(super) fn random_bytes<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    bytes.as_chunks_mut().0.fill_with(|| platform::unguessable_bits().to_le_bytes());
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_carries_a_key_whole_or_is_refused() {
        let (key, code, name) =
            (PlayerKey::random(), "ABCD".parse().unwrap(), "Zoë #.<b>".to_owned().into());
        let sent = KeyLink { key, code, name };
        let link = sent.to_link("https://a.example/");
        let read = KeyLink::from_link(&format!("<{link}>.")).unwrap().unwrap();
        assert_eq!(
            (read.key.secret, read.code, read.name),
            (sent.key.secret, sent.code, sent.name)
        );
        assert!((23..link.len()).all(|end| KeyLink::from_link(&link[..end]).unwrap().is_err()));
        assert!(KeyLink::from_link("https://a.example/?room=ABCD").is_none());
    }
}
