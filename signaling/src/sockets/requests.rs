//! `/ask`: one request, one answer, and the socket closes. It is a WebSocket so that a game on any origin, and on a
//! desktop, can ask it with what it has already.

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use clash_shared::requests::{Activity, Answer, Decline, MAX_LINK_BYTES, Request};
use tokio::time::timeout;

use super::{CLOSE_TIMEOUT, Sockets};
use crate::{ip_limits::ClientIp, rooms::outbox::json_message};

const MAX_REQUEST_BYTES: usize = MAX_LINK_BYTES + 1024;
const READ_BUFFER_BYTES: usize = 2 << 10;
/// For the request to arrive, and be answered.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub async fn answer_one(
    State(sockets): State<Arc<Sockets>>,
    Extension(ClientIp(ip)): Extension<ClientIp>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_REQUEST_BYTES).max_frame_size(MAX_REQUEST_BYTES);
    upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async move |mut socket| {
        let permit = sockets.ip_limiter.acquire_request(ip);
        let answer = match permit {
            Ok(_) => timeout(TIME_LIMIT, answer(&sockets, ip, &mut socket))
                .await
                .unwrap_or(Err(Decline::Unavailable)),
            Err(_) => Err(Decline::TooOften),
        };
        let finish = async {
            socket.send(json_message(&answer.unwrap_or_else(Answer::Declined))).await?;
            socket.send(Message::Close(None)).await?;
            // Closing with unread data would reset the connection, and the answer could be lost.
            while socket.recv().await.transpose()?.is_some() {}
            Ok::<_, axum::Error>(())
        };
        timeout(CLOSE_TIMEOUT, finish).await.ok();
    })
}

async fn answer(sockets: &Sockets, ip: IpAddr, socket: &mut WebSocket) -> Result<Answer, Decline> {
    let message = socket.recv().await.ok_or(Decline::Unreadable)?.or(Err(Decline::TooLarge))?;
    let request = serde_json::from_slice(&message.into_data()).or(Err(Decline::Unreadable))?;
    if matches!(request, Request::Post { .. } | Request::Shorten { .. })
        && !sockets.ip_limiter.may_post(ip)
    {
        return Err(Decline::TooOften);
    }
    let posts = &sockets.posts;
    Ok(match request {
        Request::Activity => {
            let waiting = sockets.quick_match.waiting_count();
            Answer::Activity(Activity {
                online: sockets.registry.room_and_socket_counts().1 + waiting,
                waiting,
            })
        }
        Request::Board { day } => Answer::Board(posts.board(day).await?),
        Request::Run { day, player } => Answer::Link(posts.run(day, player).await?),
        Request::Post { key, name, link } => {
            Answer::Board(posts.post_run(&key, &name, link).await?)
        }
        Request::Shorten { link } => Answer::Short { id: posts.shorten(link).await? },
        Request::Lengthen { id } => Answer::Link(posts.short_link(&id).await?.fragment),
    })
}
