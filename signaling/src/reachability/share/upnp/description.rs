//! Reads which connections to the internet a UPnP device has.

use axum::body::{Body, to_bytes};
use hyper_util::{client::legacy::Client, rt::TokioExecutor};
use url::Url;

use super::{is_http_at, search::Device, xml_texts};

const MAX_DESCRIPTION_BYTES: usize = 256 << 10;
const MAX_CONNECTIONS: usize = 8;
const CONNECTION_TYPES: [&str; 2] = [
    "urn:schemas-upnp-org:service:WANIPConnection:",
    "urn:schemas-upnp-org:service:WANPPPConnection:",
];

#[derive(Debug, PartialEq)]
pub struct Service {
    pub kind: String,
    pub control_url: Url,
}

pub async fn fetch_connections(device: &Device) -> Option<Vec<Service>> {
    let client = Client::builder(TokioExecutor::new()).build_http::<Body>();
    let response = client.get(device.description_url.as_str().parse().ok()?).await.ok()?;
    let xml = to_bytes(Body::new(response.into_body()), MAX_DESCRIPTION_BYTES).await.ok()?;
    Some(parse_connections(&xml, device))
}

fn parse_connections(xml: &[u8], device: &Device) -> Vec<Service> {
    let (mut base, mut services) = (device.description_url.clone(), Vec::new());
    let (mut kind, mut control_path) = (None, None);
    for (element, text) in xml_texts(xml) {
        match element.as_str() {
            "URLBase" => base = base.join(&text).unwrap_or(base),
            "serviceType" => kind = Some(text),
            "controlURL" => control_path = Some(text),
            "service" => services.extend(kind.take().zip(control_path.take())),
            _ => {}
        }
    }
    // `URLBase` may come last, so no path is resolved before the end.
    services
        .into_iter()
        .filter(|(kind, _)| CONNECTION_TYPES.iter().any(|prefix| kind.starts_with(prefix)))
        .filter_map(|(kind, path)| Some(Service { kind, control_url: base.join(&path).ok()? }))
        .filter(|service| is_http_at(&service.control_url, device.ip))
        .take(MAX_CONNECTIONS)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_connection_on_the_device_itself_is_listed() {
        let kind = |name: &str| format!("urn:schemas-upnp-org:service:{name}");
        let services = [
            ("Layer3Forwarding:1", "/l3"),
            ("WANIPConnection:2", "\n  ip?a=1&amp;b=2\n"),
            ("WANIPConnection:1", "http://192.0.2.2/elsewhere"),
            ("WANPPPConnection:1", "/ppp"),
        ]
        .map(|(name, path)| {
            format!(
                "<service><controlURL>{path}</controlURL><serviceType>{}</serviceType></service>",
                kind(name)
            )
        });
        let xml = format!(
            "\u{feff}<?xml version='1.0'?><root xmlns='urn:schemas-upnp-org:device-1-0'><device>\
            <serviceList>{}</serviceList></device><URLBase>http://192.0.2.1:49000/upnp/</URLBase></root>",
            services.concat()
        );
        let device = Device {
            ip: [192, 0, 2, 1].into(),
            description_url: "http://192.0.2.1:5000/root.xml".parse().unwrap(),
        };
        let expected = [
            ("WANIPConnection:2", "http://192.0.2.1:49000/upnp/ip?a=1&b=2"),
            ("WANPPPConnection:1", "http://192.0.2.1:49000/ppp"),
        ]
        .map(|(name, url)| Service { kind: kind(name), control_url: url.parse().unwrap() });
        assert_eq!(parse_connections(xml.as_bytes(), &device), expected);
        assert_eq!(parse_connections(b"<html>Log in<br></html>", &device), []);
    }
}
