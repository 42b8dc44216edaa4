//! A caller that retries anywhere, as real ones do behind a load balancer.

use fastrand::Rng;
use tokio::time::{sleep, timeout};

use super::{
    Round,
    owners::{self, Owner},
};
use crate::support::*;

pub const RETRY_DELAY: Duration = Duration::from_millis(100);

pub struct User<'a> {
    pub round: &'a Round<'a>,
    pub random: Rng,
    /// How long it bears silence before it tries another node. Some are still there when a frozen one wakes.
    pub patience: Duration,
    pub owner: String,
    /// The context of an end user, or of a tenant's caller. It may send no other.
    pub claims: Option<&'a Value>,
    /// If this is set, every request goes to the site with this index.
    pub only_site: Option<usize>,
    key: &'a str,
}

impl<'a> User<'a> {
    /// An admin, at first.
    pub fn new(round: &'a Round<'a>, mut random: Rng) -> Self {
        let patience = Duration::from_secs(random.u64(1..8));
        Self {
            round,
            patience,
            random,
            owner: "default".into(),
            claims: None,
            only_site: None,
            key: owners::ADMIN,
        }
    }

    /// Another client of the same owner.
    pub fn fork(&mut self) -> Self {
        Self { random: self.random.fork(), owner: self.owner.clone(), ..*self }
    }

    /// Becomes one of the owners whose turn it is.
    pub fn sign_in(&mut self, number: usize) {
        let owners = owners::current(self.round);
        self.sign_in_as(&owners[number % owners.len()]);
    }

    pub fn sign_in_as(&mut self, owner: &'a Owner) {
        (self.owner, self.claims, self.key) = (owner.name.clone(), owner.claims.as_ref(), &owner.key);
    }

    /// The context of a run for this customer.
    pub fn context(&self, customer: &str) -> Value {
        self.claims.cloned().unwrap_or_else(|| json!({"customer": customer}))
    }

    /// The balancer's health checks keep some requests, but not all, from a node that is struck.
    pub fn any_node(&mut self) -> Client {
        let is_any_spared = self.round.sites.iter().any(|site| !site.is_struck.get());
        let is_lucky = self.random.bool() && is_any_spared;
        let sites =
            Vec::from_iter(self.round.sites.iter().filter(|site| !(is_lucky && site.is_struck.get())));
        let site = match self.only_site {
            Some(index) => &self.round.sites[index],
            None => self.random.choice(sites).unwrap(),
        };
        site.node.via(site.front.address()).with_key(self.key)
    }

    /// Sends a request until some node is able to answer it.
    pub async fn insist(&mut self, request: impl Fn(&Client) -> Call) -> Response {
        let attempts = async {
            loop {
                match timeout(self.patience, request(&self.any_node()).try_send()).await {
                    Ok(Ok(response)) if !is_for_another_node(&response) => return response,
                    _ => sleep(RETRY_DELAY).await,
                }
            }
        };
        despite_faults("any node to answer", attempts).await
    }

    /// A POST that takes effect once, however often it is sent.
    pub async fn create(&mut self, path: &str, body: Value) -> Response {
        let key = self.random.u64(..).to_string();
        self.insist(|node| node.post(path, body.clone()).header("idempotency-key", &key)).await
    }
}

/// Like [`within`], with time for the unluckiest of many runs to meet one fault after another.
pub async fn despite_faults<T>(what: &str, future: impl Future<Output = T>) -> T {
    timeout(DEADLINE * 4, future).await.unwrap_or_else(|_| panic!("timed out waiting for {what}"))
}

pub fn is_for_another_node(response: &Response) -> bool {
    let lacks_agent = || ["unknown_agent", "model_not_found"].iter().any(|it| response.text().contains(it));
    response.status == 503 || response.status >= 400 && lacks_agent()
}
