//! One call to a webhook's URL, signed as the Standard Webhooks specification says.

use std::time::Duration;

use aws_lc_rs::hmac;
use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::Utc;
use reqwest::{Client, header::CONTENT_TYPE, redirect};
use serde_json::{Value, json};

use crate::{
    config::{Secret, Webhook},
    outbound::{causes, client_builder},
    store::Delivery,
};

pub const TIMEOUT: Duration = Duration::from_secs(15);

pub struct Receiver {
    client: Client,
    url: Secret,
    key: hmac::Key,
}

impl Receiver {
    pub fn new(Webhook { url, secret }: &Webhook) -> anyhow::Result<Self> {
        let key = BASE64_STANDARD.decode(secret.expose().trim_start_matches("whsec_"))?;
        let client = client_builder()?.redirect(redirect::Policy::none()).timeout(TIMEOUT).build()?;
        Ok(Self { client, url: url.clone(), key: hmac::Key::new(hmac::HMAC_SHA256, &key) })
    }

    /// Sends one delivery. The error holds no secret, so it can be logged.
    pub async fn send(&self, delivery: &Delivery, run: &Value) -> Result<(), String> {
        let id = delivery.id;
        let now = Utc::now().timestamp();
        let body = body(delivery, run);
        let signature = hmac::sign(&self.key, format!("{id}.{now}.{body}").as_bytes());
        let request = self
            .client
            .post(self.url.expose())
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id.to_string())
            .header("webhook-timestamp", now)
            .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signature)))
            .body(body);
        match request.send().await {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(format!("the receiver answered {}", response.status())),
            Err(error) => Err(causes(error)),
        }
    }
}

fn body(delivery: &Delivery, run: &Value) -> String {
    let kind = format!("run.{}", run["status"].as_str().unwrap_or_default());
    json!({"type": kind, "timestamp": delivery.created_at, "data": run}).to_string()
}
