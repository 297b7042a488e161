//! A WebSocket in a browser.

use futures_util::{Sink, SinkExt, Stream, StreamExt, future::ready};
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

use crate::platform::SocketMessage;

pub async fn connect(
    url: &str,
) -> Option<(impl Sink<SocketMessage> + use<>, impl Stream<Item = SocketMessage> + use<>)> {
    let (sink, stream) = WsMeta::connect(url, None).await.ok()?.1.split();
    let sink = sink.with(|message| {
        ready(Ok::<_, WsErr>(match message {
            SocketMessage::Text(text) => WsMessage::Text(text),
            SocketMessage::Binary(bytes) => WsMessage::Binary(bytes),
        }))
    });
    let stream = stream.map(|message| match message {
        WsMessage::Text(text) => SocketMessage::Text(text),
        WsMessage::Binary(bytes) => SocketMessage::Binary(bytes),
    });
    Some((sink, stream))
}
