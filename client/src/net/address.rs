//! The link that the game was opened with. A URL crate's Unicode tables would be most of what it
//! added to the download, and all that is needed is to cut a link in three.

use bevy::prelude::*;
use clash_shared::{
    requests::short_id,
    room::{BadRoomCode, RoomCode, narrow},
};
use serde::Deserialize;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Address {
    /// The folder that the game is served from, ending in a slash.
    base: String,
    /// As the link spelled it.
    room: Option<String>,
    /// Where the rooms are, if not beside the game's files. It ends in a slash.
    rooms_server: Option<String>,
    /// False where the host has said that there is none.
    pub has_server: bool,
    /// The page that links are to point to, if not this one.
    pub named_page: Option<String>,
    /// The secret of a stream link, and the id of a short link.
    pub stream: Option<String>,
    pub short_id: Option<String>,
    /// For the About page.
    pub links: Vec<Link>,
    /// `?scene=empty` draws nothing, which is what the cost of a frame is measured against.
    pub wants_empty_scene: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Link {
    pub label: String,
    pub url: String,
}

impl Address {
    pub fn parse(link: &str) -> Self {
        let link = link.trim().split('#').next().unwrap_or_default();
        let (page, query) = link.split_once('?').unwrap_or((link, ""));
        let (scheme, place) = page.split_once("://").unwrap_or(("http", page));
        let folder = place.rsplit_once('/').map_or(place, |(folder, _page)| folder);
        let room = query.split('&').find_map(|pair| pair.strip_prefix("room="));
        let stream = query.split('&').find_map(|pair| pair.strip_prefix("stream="));
        let stream = stream
            .and_then(|text| text.split(|letter: char| !letter.is_ascii_alphanumeric()).next());
        Self {
            has_server: true,
            named_page: None,
            stream: stream.map(String::from),
            short_id: short_id(link).map(String::from),
            base: format!("{}://{folder}/", scheme.to_ascii_lowercase()),
            room: room.map(String::from),
            rooms_server: None,
            links: Vec::new(),
            wants_empty_scene: query == "scene=empty",
        }
    }

    pub fn with_rooms_at(self, server: Option<&str>) -> Self {
        let rooms_server = server
            .map(|server| Self::parse(&format!("{}/", server.trim().trim_end_matches('/'))).base);
        Self { rooms_server, ..self }
    }

    /// The room that the link invites to, if it is an invitation. Chat programs sometimes take the
    /// punctuation after a link to be part of it.
    pub fn room(&self) -> Option<Result<RoomCode, BadRoomCode>> {
        Some(self.room.as_ref()?.trim_end_matches(|letter: char| !letter.is_alphanumeric()).parse())
    }

    /// Where the game is served, if the link is to anything that could serve it.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page is always served"))]
    pub fn server(&self) -> Option<&str> {
        let place = self.base.strip_prefix("http://").or(self.base.strip_prefix("https://"))?;
        (!place.starts_with('/') && !place.contains(char::is_whitespace)).then_some(&self.base)
    }

    /// What a link to the game begins with.
    pub fn page(&self) -> &str {
        self.named_page.as_ref().unwrap_or(&self.base)
    }

    /// One of the server's WebSocket routes.
    pub fn socket_url(&self, route: &str) -> String {
        self.rooms_server.as_ref().unwrap_or(&self.base).replacen("http", "ws", 1) + route
    }

    /// A link to the room, at the server's public address if it gave one.
    pub fn invitation(&self, public_url: Option<&str>, code: &RoomCode) -> String {
        let page = public_url.filter(|_| self.rooms_server.is_none() && self.named_page.is_none());
        format!("{}?room={code}", page.unwrap_or(self.page()))
    }
}

/// The room meant by what somebody typed or pasted: a code, with any spaces or dashes, or a link.
pub fn typed_room(text: &str) -> Result<RoomCode, BadRoomCode> {
    let text: String = text.chars().map(narrow).collect();
    let is_separator = |letter: char| letter.is_whitespace() || "-‐‑–—ー".contains(letter);
    Address::parse(&text).room().unwrap_or_else(|| text.replace(is_separator, "").parse())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_its_server_and_its_room() {
        for (link, socket) in [
            ("http://10.0.0.2:3536/?room=abcd", "ws://10.0.0.2:3536/ws/ABCD"),
            (
                "https://a.example/clash/index.html?ref=chat&room=AbCd#top",
                "wss://a.example/clash/ws/ABCD",
            ),
            ("http://a.example/?room=ABCD]>\"?", "ws://a.example/ws/ABCD"),
            (" localhost:3536?room=ABCD). ", "ws://localhost:3536/ws/ABCD"),
        ] {
            let address = Address::parse(link);
            let code = address.room().unwrap().unwrap();
            assert_eq!(address.socket_url(&format!("ws/{code}")), socket);
        }
    }

    #[test]
    fn a_code_may_be_typed_loosely_or_pasted_in_its_link() {
        for typed in [
            "k7qd 2mxa",
            " K7QD-2MXA\n",
            "ｋ７ｑｄ\u{3000}２ＭＸＡ",
            "Ｋ７ＱＤー２ＭＸＡ",
            "https://a.example/?room=k7qd2mxa",
        ] {
            assert_eq!(typed_room(typed), "K7QD2MXA".parse());
        }
    }

    #[test]
    fn a_link_may_have_no_room_or_a_damaged_one() {
        assert_eq!(Address::parse("http://a.example/").room(), None);
        assert_eq!(Address::parse("http://a.example/?room=a%20b").room(), Some(Err(BadRoomCode)));
    }
}
