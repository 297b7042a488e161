//! `--domain`: serves HTTPS with a certificate that the server gets, keeps and renews by itself.

mod backoff;
mod certificate;
mod client;
mod order;
mod plain_http;
mod store;

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use anyhow::{Context, ensure};
use rustls::{
    ServerConfig,
    crypto::{CryptoProvider, ring},
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use url::Url;

pub use plain_http::routes as plain_http_routes;

use crate::lock;
use backoff::Backoff;
use certificate::Certificate;
use client::Client;
use store::Store;

const ORDER_TIMEOUT: Duration = Duration::from_secs(240);
/// This wait can be short, because a request that never reached the authority counts against none
/// of its limits.
const UNREACHABLE_WAIT: Duration = Duration::from_secs(30);
/// A timer stops while the machine is suspended, so a long wait is checked against the date this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(600);

/// The certificate that new connections get. Renewing it leaves open connections as they are.
#[derive(Debug, Default)]
struct Served(Mutex<Option<Arc<CertifiedKey>>>);

impl ResolvesServerCert for Served {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        lock(&self.0).clone()
    }
}

pub struct Https {
    domain: String,
    directory: Url,
    /// Where the game is served.
    pub url: Url,
    store: Store,
    client: Client,
    served: Arc<Served>,
    /// The token that the authority is about to ask for, and the answer to it.
    challenge: Mutex<Option<(String, String)>>,
}

/// When the next certificate is wanted, and what went wrong since the last.
pub struct Schedule {
    renew_at: SystemTime,
    backoff: Option<Backoff>,
}

impl Https {
    /// Starts with the stored certificate, if there is one.
    pub fn open(
        domain: String,
        directory: Url,
        url: Url,
        data: &Path,
    ) -> anyhow::Result<(Self, Schedule)> {
        let store = Store::open(data, &domain, &directory)?;
        let certificate = store.read(store::CERTIFICATE, Certificate::parse)?;
        let schedule = Schedule {
            renew_at: certificate.as_ref().map_or(SystemTime::UNIX_EPOCH, |stored| stored.renew_at),
            backoff: store.read(store::BACKOFF, |text| Ok(serde_json::from_str(text)?))?.flatten(),
        };
        let served = Arc::new(Served(Mutex::new(certificate.map(|stored| stored.key))));
        let (client, challenge) = (Client::new()?, Mutex::default());
        Ok((Self { domain, directory, url, store, client, served, challenge }, schedule))
    }

    pub fn acceptor(&self) -> TlsAcceptor {
        let mut config = ServerConfig::builder_with_provider(crypto_provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring supports them")
            .with_no_client_auth()
            .with_cert_resolver(self.served.clone());
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Arc::new(config).into()
    }

    pub async fn renew_forever(self: Arc<Self>, Schedule { mut renew_at, mut backoff }: Schedule) {
        if let Some(Backoff { cause, retry_at, .. }) = &backoff {
            let cause = format!("nothing has been tried since the restart; before it, {cause}");
            self.log_failure(&cause, *retry_at);
        }
        loop {
            let due = backoff.as_ref().map_or(renew_at, |backoff| backoff.retry_at.max(renew_at));
            sleep_until(due).await;
            let (result, heard) = (self.renew().await, self.client.take_heard());
            match result {
                Ok(next) => {
                    let next_renewal = httpdate::fmt_http_date(next);
                    tracing::info!(domain = self.domain, next_renewal, "got a certificate");
                    (renew_at, backoff) = (next, None);
                }
                Err(error) if !heard.has_answered => {
                    renew_at = SystemTime::now() + UNREACHABLE_WAIT;
                    let cause =
                        format!("cannot ask the authority at {}: {error:#}", self.directory);
                    self.log_failure(&cause, renew_at);
                    sleep_until(renew_at).await;
                    continue;
                }
                Err(error) => {
                    let (cause, wait) = (self.explain(&error), heard.asked_wait);
                    backoff = Some(Backoff::after_failure(
                        backoff.as_ref(),
                        cause,
                        wait,
                        SystemTime::now(),
                    ));
                }
            }
            self.keep(store::BACKOFF, &serde_json::to_string(&backoff).expect("it is plain data"));
            if let Some(Backoff { cause, retry_at, .. }) = &backoff {
                self.log_failure(cause, *retry_at);
            }
        }
    }

    /// Returns when the new certificate should be renewed in its turn.
    async fn renew(&self) -> anyhow::Result<SystemTime> {
        let ordered = timeout(ORDER_TIMEOUT, self.order_certificate()).await;
        *lock(&self.challenge) = None;
        let pem = ordered.context("the authority did not answer in time")??;
        let certificate =
            Certificate::parse(&pem).context("the authority sent a bad certificate")?;
        self.keep(store::CERTIFICATE, &pem);
        *lock(&self.served.0) = Some(certificate.key);
        // Without this check, the server would order one certificate after another.
        ensure!(
            certificate.renew_at > SystemTime::now(),
            "the new certificate already seems old; check this machine's clock"
        );
        Ok(certificate.renew_at)
    }

    /// A full disk is no reason to stop serving, so a failure is only logged.
    fn keep(&self, name: &str, text: &str) {
        if let Err(error) = self.store.write(name, text) {
            tracing::error!("{error:#}");
        }
    }

    fn log_failure(&self, cause: &str, retry_at: SystemTime) {
        let next_try = httpdate::fmt_http_date(retry_at);
        tracing::error!(domain = self.domain, next_try, "cannot get a certificate: {cause}");
    }
}

#[expect(
    deprecated,
    reason = "ring lacks only post-quantum key exchange, and TURN needs it anyway"
)]
fn crypto_provider() -> CryptoProvider {
    ring::default_provider()
}

async fn sleep_until(date: SystemTime) {
    while let Ok(wait) = date.duration_since(SystemTime::now()) {
        sleep(wait.min(LONGEST_SLEEP)).await;
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use instant_acme::AccountCredentials;

    use super::*;

    /// A server wrote this folder, against a test authority that no longer exists. Its keys guard nothing.
    #[test]
    fn a_stored_folder_of_version_1_opens_whole() {
        let (data, name) = (tempfile::tempdir().unwrap(), "certificates/clash.test-afec4b64");
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name);
        fs::create_dir_all(data.path().join(name)).unwrap();
        for file in ["account.json", "certificate.pem", "backoff.json"] {
            fs::copy(sample.join(file), data.path().join(name).join(file)).unwrap();
        }

        let [directory, url] =
            ["https://localhost:14000/dir", "https://clash.test"].map(|url| url.parse().unwrap());
        let (https, schedule) =
            Https::open("clash.test".into(), directory, url, data.path()).unwrap();
        assert!(lock(&https.served.0).is_some());
        assert_eq!(httpdate::fmt_http_date(schedule.renew_at), "Mon, 04 Jan 2027 13:49:39 GMT");
        let Backoff { retry_at, cause, .. } = schedule.backoff.unwrap();
        assert_eq!(httpdate::fmt_http_date(retry_at), "Mon, 04 Jan 2027 13:51:39 GMT");
        assert!(cause.starts_with("the authority has forgotten the account"));
        let parse = |text: &str| Ok(serde_json::from_str::<AccountCredentials>(text)?);
        assert!(https.store.read(store::ACCOUNT, parse).unwrap().is_some());
    }
}
