//! Port forwarding by UPnP, which most home routers speak.

mod description;
mod search;

use std::net::{IpAddr, SocketAddr};

use igd_next::{
    AddPortError, GetExternalIpError, PortMappingProtocol, RequestError,
    aio::{Gateway, Provider, tokio::Tokio},
};
use tokio::time::timeout;
use url::Url;
use xml::reader::{EventReader, XmlEvent};

pub use search::Search;

use super::{ANSWER_TIMEOUT, LEASE, Port, Protocol, Route, ShareFailure};
use description::Service;
use search::Device;

/// The name of the forwarding in the router's settings.
const DESCRIPTION: &str = "Clash Circuit";
/// The standard's arguments for `AddPortMapping`, in its order. The first three identify a mapping,
/// and are all that `DeletePortMapping` takes.
const MAPPING_ARGUMENTS: [&str; 8] = [
    "NewRemoteHost",
    "NewExternalPort",
    "NewProtocol",
    "NewInternalPort",
    "NewInternalClient",
    "NewEnabled",
    "NewPortMappingDescription",
    "NewLeaseDuration",
];
const NO_SUCH_ENTRY: &str = "714";

/// One of a device's connections to the internet.
#[derive(Clone)]
pub struct Connection {
    gateway: Gateway<Tokio>,
    route: Route,
}

impl Connection {
    /// A router lists a connection for each way in which it could be online, and an idle one may still
    /// accept ports. So this gives those that say they are connected, or all of them if none does.
    pub async fn all_of(device: &Device, route: Route) -> Vec<Self> {
        let services = timeout(ANSWER_TIMEOUT, description::fetch_connections(device)).await;
        let (mut connected, mut idle) = (Vec::new(), Vec::new());
        for service in services.ok().flatten().unwrap_or_default() {
            let connection = Self::new(device, service, route);
            let status = connection.query("GetStatusInfo", "", "NewConnectionStatus").await;
            let is_connected = status.as_deref() == Some("Connected");
            if is_connected { &mut connected } else { &mut idle }.push(connection);
        }
        if connected.is_empty() { idle } else { connected }
    }

    fn new(device: &Device, service: Service, route: Route) -> Self {
        let schema = [
            ("AddPortMapping", &MAPPING_ARGUMENTS[..]),
            ("DeletePortMapping", &MAPPING_ARGUMENTS[..3]),
        ]
        .map(|(action, names)| (action.into(), names.iter().map(|&name| name.into()).collect()));
        let gateway = Gateway {
            addr: SocketAddr::new(device.ip, service.control_url.port().unwrap_or(80)),
            root_url: device.description_url.path().into(),
            control_url: service.control_url.into(),
            control_schema_url: String::new(),
            control_schema: schema.into(),
            service_type: service.kind,
            provider: Tokio,
        };
        Self { gateway, route }
    }

    pub async fn public_ip(&self) -> Result<IpAddr, ShareFailure> {
        match timeout(ANSWER_TIMEOUT, self.gateway.get_external_ip()).await {
            Ok(Ok(ip)) => Ok(ip),
            // A router whose own address is private often answers with a blank, or with an error.
            Ok(Err(GetExternalIpError::RequestError(
                RequestError::InvalidResponse(_) | RequestError::ErrorCode(..),
            ))) => Err(ShareFailure::CarrierNat(None)),
            _ => Err(self.route.no_router()),
        }
    }

    pub async fn forward(&self, port: Port) -> Result<(), ShareFailure> {
        let target = SocketAddr::new(self.route.own_ip, port.number);
        let add = |seconds| {
            self.gateway.add_port(protocol(port), port.number, target, seconds, DESCRIPTION)
        };
        let add_for_any_time = async {
            match add(LEASE.as_secs() as u32).await {
                Err(AddPortError::OnlyPermanentLeasesSupported) => add(0).await,
                result => result,
            }
        };
        match timeout(ANSWER_TIMEOUT, add_for_any_time).await {
            Ok(Ok(())) => Ok(()),
            // miniupnpd reports a port that its rules forbid as a conflict, error 718.
            Ok(Err(AddPortError::PortInUse)) if self.has_no_mapping(port).await => {
                Err(ShareFailure::refused(port, "its own rules keep that port"))
            }
            Ok(Err(AddPortError::PortInUse)) => Err(ShareFailure::taken(port)),
            Ok(Err(error)) => {
                Err(ShareFailure::refused(port, error.to_string().trim_end_matches('.')))
            }
            Err(_) => Err(self.route.no_router()),
        }
    }

    pub async fn release(&self, port: Port) {
        self.gateway.remove_port(protocol(port), port.number).await.ok();
    }

    async fn has_no_mapping(&self, port: Port) -> bool {
        let arguments = format!(
            "<NewRemoteHost></NewRemoteHost><NewExternalPort>{}</NewExternalPort><NewProtocol>{}</NewProtocol>",
            port.number,
            protocol(port)
        );
        let error = self.query("GetSpecificPortMappingEntry", &arguments, "errorCode").await;
        error.as_deref() == Some(NO_SUCH_ENTRY)
    }

    /// Calls an action that `igd-next` has no method for, and gives one element of the answer.
    async fn query(&self, action: &str, arguments: &str, element: &str) -> Option<String> {
        let Gateway { control_url, service_type, .. } = &self.gateway;
        let body = format!(
            "<?xml version=\"1.0\"?><s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\" \
            s:encodingStyle=\"http://schemas.xmlsoap.org/soap/encoding/\"><s:Body>\
            <u:{action} xmlns:u=\"{service_type}\">{arguments}</u:{action}></s:Body></s:Envelope>"
        );
        let header = format!("\"{service_type}#{action}\"");
        let answer = timeout(ANSWER_TIMEOUT, Tokio::send_async(control_url, &header, &body)).await;
        let answer = answer.ok()?.ok()?;
        xml_texts(answer.as_bytes()).find_map(|(name, text)| (name == element).then_some(text))
    }
}

fn protocol(port: Port) -> PortMappingProtocol {
    match port.protocol {
        Protocol::Tcp => PortMappingProtocol::TCP,
        Protocol::Udp => PortMappingProtocol::UDP,
    }
}

/// Anything on the network can answer a search, so a device may send us only to itself.
fn is_http_at(url: &Url, ip: IpAddr) -> bool {
    url.scheme() == "http" && url.host_str().and_then(|host| host.parse().ok()) == Some(ip)
}

/// Each element's name and text, as it closes, for as long as the document is well formed.
fn xml_texts(xml: &[u8]) -> impl Iterator<Item = (String, String)> {
    let mut text = String::new();
    EventReader::new(xml).into_iter().map_while(Result::ok).filter_map(move |event| {
        match event {
            XmlEvent::StartElement { .. } => text.clear(),
            XmlEvent::Characters(part) | XmlEvent::CData(part) => text += &part,
            XmlEvent::EndElement { name } => {
                return Some((name.local_name, std::mem::take(&mut text).trim().into()));
            }
            _ => {}
        }
        None
    })
}
