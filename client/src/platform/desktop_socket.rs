//! A WebSocket on a desktop.

use async_tungstenite::tungstenite::{Error, Message};
use futures_util::{Sink, SinkExt, Stream, StreamExt, future::ready};

use crate::net::SocketMessage;

pub async fn connect(
    url: &str,
) -> Option<(impl Sink<SocketMessage> + use<>, impl Stream<Item = SocketMessage> + use<>)> {
    let (sink, stream) =
        StreamExt::split(async_tungstenite::smol::connect_async(url).await.ok()?.0);
    let sink = sink.with(|message| {
        ready(Ok::<_, Error>(match message {
            SocketMessage::Text(text) => Message::text(text),
            SocketMessage::Binary(bytes) => Message::binary(bytes),
        }))
    });
    let stream = stream.take_while(|message| ready(message.is_ok())).filter_map(|message| {
        ready(match message {
            Ok(Message::Text(text)) => Some(SocketMessage::Text(text.as_str().into())),
            Ok(Message::Binary(bytes)) => Some(SocketMessage::Binary(bytes.into())),
            _ => None,
        })
    });
    Some((sink, stream))
}
