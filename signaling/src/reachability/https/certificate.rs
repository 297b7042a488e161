//! A certificate with its private key.

use std::{sync::Arc, time::SystemTime};

use anyhow::Context;
use rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};

pub struct Certificate {
    pub key: Arc<CertifiedKey>,
    /// Two thirds of the way through its life, which leaves time to mend a failure.
    pub renew_at: SystemTime,
}

impl Certificate {
    /// `pem` holds the private key and the chain.
    pub fn parse(pem: &str) -> anyhow::Result<Self> {
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem.as_bytes()).collect();
        let chain = chain.ok().context("it is not whole PEM")?;
        let (_, leaf) =
            x509_parser::parse_x509_certificate(chain.first().context("it holds no certificate")?)?;
        let [starts_at, ends_at] = [leaf.validity().not_before, leaf.validity().not_after]
            .map(|time| SystemTime::from(time.to_datetime()));
        let renew_at = starts_at + ends_at.duration_since(starts_at)? / 3 * 2;
        let private_key = PrivateKeyDer::from_pem_slice(pem.as_bytes())?;
        let key = CertifiedKey::from_der(chain, private_key, &super::crypto_provider())?;
        Ok(Self { key: Arc::new(key), renew_at })
    }
}
