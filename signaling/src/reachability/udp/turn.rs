//! TURN over UDP (RFC 8656), between the two seats of a room and nowhere else. `rtc-turn` and
//! `rtc-stun` read, write and sign the messages; this file decides what is allowed.

use std::{
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use clash_shared::room::TurnLogin;
use rtc_stun::{
    attributes::{ATTR_NONCE, ATTR_REALM, ATTR_USERNAME},
    crypto::{self, RTCCryptoProvider},
    error_code::{
        CODE_ALLOC_MISMATCH, CODE_BAD_REQUEST, CODE_FORBIDDEN, CODE_STALE_NONCE, CODE_UNAUTHORIZED,
        CODE_UNSUPPORTED_TRANS_PROTO, ErrorCode, ErrorCodeAttribute,
    },
    integrity::MessageIntegrity,
    message::{
        CLASS_ERROR_RESPONSE, CLASS_INDICATION, CLASS_REQUEST, CLASS_SUCCESS_RESPONSE, Getter,
        METHOD_ALLOCATE, METHOD_CHANNEL_BIND, METHOD_CREATE_PERMISSION, METHOD_DATA,
        METHOD_REFRESH, METHOD_SEND, Message, MessageType, Setter, TransactionId,
    },
    textattrs::TextAttribute,
};
use rtc_turn::proto::{
    PROTO_UDP, chandata::ChannelData, channum::ChannelNumber, data::Data, lifetime::Lifetime,
    peeraddr::PeerAddress, relayaddr::RelayedAddress, reqtrans::RequestedTransport,
};

use super::{
    Datagram, Flow, Logins, TurnUser,
    allocations::{Allocations, LIFETIME},
    stun,
};
use crate::{config::Limits, reachability::Addresses, rooms::registry::Registry};

const REALM: &str = "clash";

/// The attributes of a successful answer, or the error to answer with.
type Outcome = Result<Vec<Box<dyn Setter>>, ErrorCode>;

/// What `/metrics` reports of it.
#[derive(Default)]
pub struct TurnCounts {
    pub bytes: AtomicU64,
    pub allocations: AtomicUsize,
}

pub struct Turn {
    addresses: Arc<Addresses>,
    logins: Arc<Logins>,
    /// Says who has a seat, and against whom.
    registry: Arc<Registry>,
    pub counts: Arc<TurnCounts>,
    /// The address of every allocation. Nothing is ever sent from it or received at it.
    relayed_ip: IpAddr,
    allocations: Allocations,
    crypto: Arc<dyn RTCCryptoProvider>,
}

impl Turn {
    pub fn new(
        limits: &Limits,
        addresses: Arc<Addresses>,
        logins: Arc<Logins>,
        registry: Arc<Registry>,
    ) -> Self {
        Self {
            relayed_ip: addresses.own_udp_ip(),
            allocations: Allocations::new(limits.turn_bytes_per_second()),
            crypto: crypto::default_provider().expect("ring is built in"),
            counts: Arc::default(),
            addresses,
            logins,
            registry,
        }
    }

    pub fn sweep(&mut self, now: Instant) {
        let seat_of =
            |user: TurnUser| self.registry.inspect(user.room, |room| room.turn_opponent(user.id));
        self.allocations.sweep(now, |user| seat_of(user).flatten().is_some());
        self.counts.allocations.store(self.allocations.count(), Ordering::Relaxed);
    }

    pub(super) fn handle_channel_data(&mut self, bytes: &[u8], sender: Flow) -> Option<Datagram> {
        let mut packet = ChannelData { raw: bytes.to_vec(), ..ChannelData::default() };
        packet.decode().ok()?;
        let peer_port = self.allocations.at(sender)?.1.peer_port_of(packet.number.0)?;
        self.relay(sender, PeerAddress { ip: self.relayed_ip, port: peer_port }, packet.data)
    }

    pub(super) fn handle_message(
        &mut self,
        mut message: Message,
        sender: Flow,
        now: Instant,
    ) -> Option<Datagram> {
        if message.typ == MessageType::new(METHOD_SEND, CLASS_INDICATION) {
            let (peer, Data(data)) = (attribute(&message).ok()?, attribute(&message).ok()?);
            return self.relay(sender, peer, data);
        }
        if message.typ.class != CLASS_REQUEST {
            return None;
        }
        let answer = match self.authenticate(&mut message, sender) {
            Ok((user, key)) => {
                let mut answer =
                    answer(&message, self.handle_request(&message, user, sender, now))?;
                let signature =
                    MessageIntegrity::new_raw_integrity_with_provider(key, self.crypto.crypto());
                signature.add_to(&mut answer).ok()?;
                answer
            }
            Err(code) => {
                let mut answer = answer(&message, Err(code))?;
                answer.add(ATTR_REALM, REALM.as_bytes());
                answer.add(ATTR_NONCE, self.logins.nonce(sender.client).as_bytes());
                answer
            }
        };
        Some(Datagram { to: sender, bytes: answer.raw })
    }

    /// Returns who signed the request, and the key to sign the answer with.
    fn authenticate(
        &self,
        request: &mut Message,
        sender: Flow,
    ) -> Result<(TurnUser, Vec<u8>), ErrorCode> {
        let text =
            |kind| TextAttribute::get_from_as(request, kind).map(|attribute| attribute.text).ok();
        let user = text(ATTR_USERNAME).and_then(|name| TurnUser::from_username(&name));
        let user = user.ok_or(CODE_UNAUTHORIZED)?;
        if text(ATTR_NONCE) != Some(self.logins.nonce(sender.client)) {
            return Err(CODE_STALE_NONCE);
        }
        let (login, crypto) = (self.logins.built_in_login(user), self.crypto.crypto());
        let TurnLogin { username, credential } = login;
        MessageIntegrity::long_term_integrity_key(username, REALM.into(), credential, crypto)
            .and_then(|key| MessageIntegrity::check(request, &key, crypto).map(|()| (user, key)))
            .map_err(|_| CODE_UNAUTHORIZED)
    }

    fn handle_request(
        &mut self,
        request: &Message,
        user: TurnUser,
        sender: Flow,
        now: Instant,
    ) -> Outcome {
        let opponent = self.opponent_of(user)?;
        if request.typ.method == METHOD_ALLOCATE {
            if attribute::<RequestedTransport>(request)?.protocol != PROTO_UDP {
                return Err(CODE_UNSUPPORTED_TRANS_PROTO);
            }
            let port = self.allocations.allocate(user, opponent, sender, now);
            return Ok(vec![
                Box::new(RelayedAddress { ip: self.relayed_ip, port }),
                Box::new(Lifetime(LIFETIME)),
                Box::new(stun::mapped_address(self.addresses.seen_from_outside(sender.client))),
            ]);
        }
        let peer = attribute::<PeerAddress>(request);
        let allocation_at = |port| self.allocations.with_port(opponent?, port);
        let peer_is_opponent = peer.as_ref().is_ok_and(|peer| allocation_at(peer.port).is_some());
        let own = self.allocations.at(sender).filter(|&(owner, _)| owner == user);
        let (_, allocation) = own.ok_or(CODE_ALLOC_MISMATCH)?;
        match request.typ.method {
            METHOD_REFRESH if attribute(request) == Ok(Lifetime(Duration::ZERO)) => {
                self.allocations.release(sender);
                Ok(vec![Box::new(Lifetime(Duration::ZERO))])
            }
            METHOD_REFRESH => {
                allocation.expires_at = now + LIFETIME;
                Ok(vec![Box::new(Lifetime(LIFETIME))])
            }
            // A permission names no port, so it cannot tell the opponent from other clients. Nothing
            // is stored for it, because each packet is checked as it passes.
            METHOD_CREATE_PERMISSION => {
                (peer?.ip == self.relayed_ip).then(Vec::new).ok_or(CODE_FORBIDDEN)
            }
            METHOD_CHANNEL_BIND => {
                let (peer, ChannelNumber(number)) = (peer?, attribute(request)?);
                if peer.ip != self.relayed_ip || !peer_is_opponent {
                    return Err(CODE_FORBIDDEN);
                }
                allocation.bind_channel(number, peer.port);
                Ok(Vec::new())
            }
            _ => Err(CODE_BAD_REQUEST),
        }
    }

    /// Every relayed packet passes through here. It goes only to an allocation of whoever sits
    /// opposite its sender at this moment.
    fn relay(&mut self, sender: Flow, peer: PeerAddress, data: Vec<u8>) -> Option<Datagram> {
        let (user, own) = self.allocations.at(sender).filter(|_| peer.ip == self.relayed_ip)?;
        let from = PeerAddress { ip: self.relayed_ip, port: own.relayed_port };
        let receiver = self.allocations.with_port(self.opponent_of(user).ok()??, peer.port)?;
        if !self.allocations.may_send(user, data.len()) {
            return None;
        }
        self.counts.bytes.fetch_add(data.len() as u64, Ordering::Relaxed);
        let bytes = if let Some(number) = receiver.channel_to(from.port) {
            let mut packet = ChannelData { data, number: ChannelNumber(number), raw: Vec::new() };
            packet.encode();
            packet.raw
        } else {
            let kind = MessageType::new(METHOD_DATA, CLASS_INDICATION);
            stun::build(kind, TransactionId::new(), &[&from, &Data(data)])?.raw
        };
        Some(Datagram { to: receiver.flow, bytes })
    }

    /// Fails if `user` has no seat, and gives `None` if the other seat is empty.
    fn opponent_of(&self, user: TurnUser) -> Result<Option<TurnUser>, ErrorCode> {
        let opponent = self.registry.inspect(user.room, |room| room.turn_opponent(user.id));
        Ok(opponent.flatten().ok_or(CODE_FORBIDDEN)?.map(|id| TurnUser { id, ..user }))
    }
}

fn answer(request: &Message, outcome: Outcome) -> Option<Message> {
    let class = if outcome.is_ok() { CLASS_SUCCESS_RESPONSE } else { CLASS_ERROR_RESPONSE };
    let refusal = |code| vec![Box::new(ErrorCodeAttribute { code, reason: Vec::new() }) as _];
    let attributes = outcome.unwrap_or_else(refusal);
    let attributes: Vec<_> = attributes.iter().map(Box::as_ref).collect();
    stun::build(MessageType::new(request.typ.method, class), request.transaction_id, &attributes)
}

fn attribute<T: Getter + Default>(message: &Message) -> Result<T, ErrorCode> {
    let mut value = T::default();
    value.get_from(message).map_err(|_| CODE_BAD_REQUEST)?;
    Ok(value)
}
