//! The HTTPS client that talks to the authority. It trusts the system's roots, and notes what the
//! ACME crate does not pass on: whether the authority answered, and how long it asked us to wait.

use std::{
    pin::Pin,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use anyhow::Context;
use axum::{
    body::Bytes,
    http::{Request, header},
};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{self, connect::HttpConnector},
    rt::TokioExecutor,
};
use instant_acme::{BodyWrapper, BytesResponse, Error, HttpClient};

use crate::lock;

#[derive(Clone, Copy, Default)]
pub struct Heard {
    pub has_answered: bool,
    pub asked_wait: Option<Duration>,
}

#[derive(Clone)]
pub struct Client {
    http: legacy::Client<HttpsConnector<HttpConnector>, BodyWrapper<Bytes>>,
    heard: Arc<Mutex<Heard>>,
}

impl Client {
    pub fn new() -> anyhow::Result<Self> {
        let connector = HttpsConnectorBuilder::new()
            .with_provider_and_native_roots(super::crypto_provider())
            .context(
                "this system trusts no certificate authority; install its ca-certificates package",
            )?;
        let connector = connector.https_only().enable_http1().build();
        let http = legacy::Client::builder(TokioExecutor::new()).build(connector);
        Ok(Self { http, heard: Arc::default() })
    }

    /// What has been heard since the last call.
    pub fn take_heard(&self) -> Heard {
        std::mem::take(&mut lock(&self.heard))
    }
}

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let (response, heard) = (self.http.request(request), self.heard.clone());
        Box::pin(async move {
            let response = response.await.map_err(|error| Error::Other(error.into()))?;
            let retry_after = response.headers().get(header::RETRY_AFTER);
            let asked_wait = retry_after.and_then(|value| parse_retry_after(value.to_str().ok()?));
            *lock(&heard) = Heard { has_answered: true, asked_wait };
            Ok(response.into())
        })
    }
}

/// The header gives either seconds or a date.
fn parse_retry_after(text: &str) -> Option<Duration> {
    let until_date =
        || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
    text.parse().ok().map(Duration::from_secs).or_else(until_date)
}
