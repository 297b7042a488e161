//! Orders one certificate by ACME, proving the name by a file that is served on port 80.

use std::time::Duration;

use anyhow::{Context, anyhow};
use instant_acme::{
    Account, AccountCredentials, AuthorizationStatus, ChallengeType, Identifier, NewAccount,
    NewOrder, Order, OrderStatus, Problem, RetryPolicy,
};

use super::{Https, store};
use crate::lock;

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));

impl Https {
    /// Returns the private key and the chain, as PEM.
    pub(super) async fn order_certificate(&self) -> anyhow::Result<String> {
        let names = [Identifier::Dns(self.domain.clone())];
        let mut order = self.account().await?.new_order(&NewOrder::new(&names)).await?;
        let mut authorizations = order.authorizations();
        while let Some(mut authorization) = authorizations.next().await.transpose()? {
            if authorization.status == AuthorizationStatus::Pending {
                let challenge = authorization.challenge(ChallengeType::Http01);
                let mut challenge = challenge.context("the authority offers no HTTP challenge")?;
                *lock(&self.challenge) =
                    Some((challenge.token.clone(), challenge.key_authorization().as_str().into()));
                challenge.set_ready().await?;
            }
        }
        match order.poll_ready(&POLLING).await {
            Ok(OrderStatus::Ready) => {}
            // An order's own error is often only that a challenge failed, and the challenge says why.
            failed => {
                let problem = challenge_problem(&mut order).await.map(instant_acme::Error::Api);
                let error = problem.or(failed.err());
                return Err(error.map_or(anyhow!("the order was refused"), Into::into));
            }
        }
        let private_key = order.finalize().await?;
        Ok(private_key + &order.poll_certificate(&POLLING).await?)
    }

    async fn account(&self) -> anyhow::Result<Account> {
        let builder = Account::builder_with_http(Box::new(self.client.clone()));
        let parse = |text: &str| Ok(serde_json::from_str::<AccountCredentials>(text)?);
        if let Some(credentials) = self.store.read(store::ACCOUNT, parse)? {
            return Ok(builder.from_credentials(credentials).await?);
        }
        let terms =
            NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
        let (account, credentials) =
            builder.create(&terms, self.directory.to_string(), None).await?;
        self.store.write(store::ACCOUNT, &serde_json::to_string(&credentials)?)?;
        Ok(account)
    }

    /// Says what went wrong in an operator's words, and then in the authority's.
    pub(super) fn explain(&self, error: &anyhow::Error) -> String {
        let Some(instant_acme::Error::Api(Problem { r#type: kind, detail, .. })) =
            error.downcast_ref()
        else {
            return format!("{error:#}");
        };
        let domain = &self.domain;
        let cause = match kind.as_deref().and_then(|kind| kind.rsplit(':').next()) {
            Some("dns") => format!("{domain} has no address in DNS; point it at this machine"),
            Some("connection") => format!(
                "the authority could not reach {domain} on TCP port 80; point the name at this machine, and open that port"
            ),
            Some("unauthorized" | "incorrectResponse") => {
                format!("another web server answered for {domain}; point the name at this machine")
            }
            Some("rateLimited") => "the authority's rate limit has been reached".into(),
            Some("caa") => format!("the CAA record of {domain} forbids this authority"),
            Some("rejectedIdentifier") => format!("the authority does not issue for {domain}"),
            Some("accountDoesNotExist") => {
                format!("the authority has forgotten the account; delete {}", store::ACCOUNT)
            }
            _ => "the authority refused".into(),
        };
        format!("{cause} (it said: {})", detail.as_deref().unwrap_or("nothing more"))
    }
}

async fn challenge_problem(order: &mut Order) -> Option<Problem> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await?.ok()?;
    let challenges = &authorization.refresh().await.ok()?.challenges;
    challenges.iter().find_map(|challenge| challenge.error.clone())
}
