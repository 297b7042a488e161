//! `/metrics`, in Prometheus's text format. It is for whoever has the token, or with no token set, only for this
//! machine's own programs.

use std::{
    net::IpAddr,
    sync::{Arc, atomic::Ordering},
};

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use headers::{Authorization, HeaderMapExt, authorization::Bearer};

use crate::{
    config::MetricsToken,
    ip_limits::ClientIp,
    lock,
    reachability::{addresses, udp::TurnCounts},
    sockets::Sockets,
};

/// What proxies and tunnels add to a request that they pass on.
const FORWARDING_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

pub struct Metrics {
    pub token: Option<MetricsToken>,
    pub sockets: Arc<Sockets>,
    pub turn: Arc<TurnCounts>,
}

pub async fn respond(
    State(metrics): State<Arc<Metrics>>,
    Extension(ClientIp(client)): Extension<ClientIp>,
    request: HeaderMap,
) -> Response {
    let bearer = request.typed_get::<Authorization<Bearer>>();
    match metrics.token {
        None if !is_from_this_machine(client, &request) => {
            let reason =
                "metrics are for the server's own machine, unless it has a CLASH_METRICS_TOKEN\n";
            (StatusCode::NOT_FOUND, reason).into_response()
        }
        Some(token) if bearer.is_none_or(|bearer| bearer.token().parse() != Ok(token)) => {
            let reason = "send the server's CLASH_METRICS_TOKEN, as Authorization: Bearer TOKEN\n";
            (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], reason)
                .into_response()
        }
        _ => ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], render(&metrics))
            .into_response(),
    }
}

/// A private address proves nothing, because Docker shows an outsider as one. Nor does loopback
/// alone, where a tunnel or a proxy ends: the request must also show no sign of having been passed on.
fn is_from_this_machine(client: IpAddr, request: &HeaderMap) -> bool {
    client.is_loopback()
        && addresses::host_of(request).is_some_and(|host| addresses::is_loopback(&host))
        && !FORWARDING_HEADERS.iter().any(|&name| request.contains_key(name))
}

fn render(Metrics { sockets: served, turn, .. }: &Metrics) -> String {
    let Sockets { registry, storage, quick_match, closes, relayed_bytes, .. } = &**served;
    let ((rooms, sockets), waiting) =
        (served.room_and_socket_counts(), quick_match.waiting_count());
    let is_storage_down = storage.is_failing();
    let gauges = [
        ("rooms", "Rooms open now.", rooms),
        ("sockets", "Sockets in rooms now.", sockets),
        ("quick_match_waiting", "Players waiting for a quick match now.", waiting),
        ("storage_down", "1 while any room cannot be loaded or saved.", is_storage_down.into()),
        ("turn_allocations", "TURN allocations now.", turn.allocations.load(Ordering::Relaxed)),
    ];
    let counters = [
        ("matches_total", "Matches started.", &registry.matches),
        ("storage_failures_total", "Loads and saves that failed.", &storage.failures),
        ("rooms_not_kept_total", "Records dropped for --max-kept-rooms.", &storage.dropped),
        ("refusals_total", "Sockets turned away or broken off.", &closes.refusals),
        ("relayed_bytes_total", "Game packets taken for relaying.", relayed_bytes),
        ("turn_bytes_total", "Packets relayed by TURN.", &turn.bytes),
    ];
    let gauges = gauges.map(|(name, help, value)| sample(name, "gauge", help, value as u64));
    let counters = counters
        .map(|(name, help, value)| sample(name, "counter", help, value.load(Ordering::Relaxed)));
    let mut closed =
        heading("closed_total", "counter", "Sockets that the server ended, by reason.");
    for (reason, count) in &*lock(&closes.by_reason) {
        closed += &format!("clash_closed_total{{reason=\"{reason}\"}} {count}\n");
    }
    gauges.concat() + &counters.concat() + &closed
}

fn sample(name: &str, kind: &str, help: &str, value: u64) -> String {
    format!("{}clash_{name} {value}\n", heading(name, kind, help))
}

fn heading(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP clash_{name} {help}\n# TYPE clash_{name} {kind}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_address_but_loopback_is_this_machine_whatever_host_it_names() {
        let request = HeaderMap::from_iter([(header::HOST, "localhost:3536".parse().unwrap())]);
        let is_own = ["127.0.0.1", "::1", "172.17.0.1", "192.168.1.9", "203.0.113.7"]
            .map(|client| is_from_this_machine(client.parse().unwrap(), &request));
        assert_eq!(is_own, [true, true, false, false, false]);
    }
}
