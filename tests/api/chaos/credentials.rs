//! Tokens that expire every few seconds, so that nodes refresh them throughout.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicU64, Ordering},
};

use super::Round;
use crate::support::*;

pub const KEY: &str = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

/// A token is `OWNER.GENERATION.SERIAL`, and serves as its own refresh token.
fn parse(request: &Request) -> (String, u64, String) {
    let (_, token) = url::form_urlencoded::parse(&request.body).find(|it| it.0 == "refresh_token").unwrap();
    let [owner, generation, serial] = token.split('.').collect::<Vec<_>>()[..] else { panic!("{token}") };
    (owner.into(), generation.parse().unwrap(), serial.into())
}

pub async fn store(client: &Client, owner: &str) {
    let token = format!("{owner}.0.0");
    let body = json!({"token": token, "refresh_token": token, "expires_at": "2020-01-01T00:00:00Z"});
    client.put("/v1/credentials/crm", body).await.expect(200);
}

/// Takes a refresh token again, since an answer can be lost with its node.
pub fn script(app: &App) {
    let serial = AtomicU64::new(1);
    app.tools.on("/token", move |request| {
        let (owner, generation, _) = parse(request);
        let token = format!("{owner}.{}.{}", generation + 1, serial.fetch_add(1, Ordering::Relaxed));
        let grant = json!({"access_token": token, "refresh_token": token, "expires_in": 4});
        Reply::status(200).pause(Duration::from_millis(100)).bytes(grant.to_string())
    });
}

/// The serial of the refresh token that was used, by owner and generation.
#[derive(Default)]
pub struct Refreshes(HashMap<(String, u64), String>);

impl Refreshes {
    /// If two nodes were each granted a token, only one of these may have been stored.
    pub fn record(&mut self, request: &Request) {
        let (owner, generation, serial) = parse(request);
        let earlier = self.0.insert((owner, generation), serial.clone());
        assert!(earlier.is_none_or(|it| it == serial), "two refreshes were both stored: {request:?}");
    }
}

pub fn count(round: &Round) {
    round.tally.checked("refreshes of a credential", round.outside.borrow().refreshes.0.len());
}
