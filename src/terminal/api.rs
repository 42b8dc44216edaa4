//! Requests to the server, which are sent again after a failure that may pass.

use std::{
    fmt,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::{
    Client, Method, RequestBuilder, Response, StatusCode,
    header::RETRY_AFTER,
    multipart::{Form, Part},
    redirect,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::sleep;
use url::Url;
use uuid::Uuid;

use crate::{
    config::variable,
    outbound::{causes, client_builder, header_map},
};

const DEFAULT_URL: &str = "http://127.0.0.1:8080";
/// Far longer than the server leaves a stream without a keep-alive.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// For a server that has answered before. It outlasts a restart, and a limit on runs per minute.
const PATIENCE: Duration = Duration::from_secs(90);
pub const RETRY_DELAY: Duration = Duration::from_millis(500);
const PAGE_SIZE: &str = "200";

#[derive(Args)]
pub struct Identity {
    /// With the operator's admin key: act inside this tenant
    #[arg(long, global = true, value_name = "NAME")]
    tenant: Option<String>,
    /// With an admin key: act as this owner
    #[arg(long, global = true, value_name = "NAME")]
    owner: Option<String>,
}

pub struct Api {
    http: Client,
    base: Url,
    has_answered: std::cell::Cell<bool>,
}

/// An answer of the server that is no success.
#[derive(Debug, thiserror::Error)]
pub struct Refusal {
    pub status: StatusCode,
    pub code: String,
    message: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hint =
            if self.status == StatusCode::UNAUTHORIZED { ". Set RUNWIRE_API_KEY to a valid key" } else { "" };
        write!(f, "{}{hint}", self.message)
    }
}

impl Refusal {
    pub fn has_status(error: &anyhow::Error, status: StatusCode) -> bool {
        error.downcast_ref::<Self>().is_some_and(|refusal| refusal.status == status)
    }

    async fn of(response: Response) -> Self {
        let status = response.status();
        let body: Value = response.json().await.unwrap_or_default();
        let field = |name| body["error"][name].as_str().map(String::from);
        let message = field("message").unwrap_or_else(|| format!("the server answered {status}"));
        Self { status, code: field("code").unwrap_or_default(), message }
    }

    fn may_pass(&self) -> bool {
        matches!(self.status.as_u16(), 502..=504) && self.code != "hook_failed" || self.code == "rate_limited"
    }
}

impl Api {
    pub fn new(Identity { tenant, owner }: &Identity) -> Result<Self> {
        let base = Url::parse(&variable("RUNWIRE_URL").unwrap_or(DEFAULT_URL.into()));
        let base = base.ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let base = base.with_context(|| format!("RUNWIRE_URL: must be a URL such as {DEFAULT_URL}"))?;
        let escaped =
            |name: &Option<String>| Some(utf8_percent_encode(name.as_ref()?, NON_ALPHANUMERIC).to_string());
        let headers = [
            ("Authorization", variable("RUNWIRE_API_KEY").map(|key| format!("Bearer {key}"))),
            ("Runwire-Tenant", escaped(tenant)),
            ("Runwire-Owner", escaped(owner)),
        ];
        let headers =
            header_map(headers.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?))))?;
        let http = client_builder()?
            .default_headers(headers)
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(LONGEST_SILENCE)
            .build()?;
        Ok(Self { http, base, has_answered: false.into() })
    }

    /// The server's address, without any password in it.
    fn address(&self) -> String {
        format!("{}{}", self.base.origin().ascii_serialization(), self.base.path().trim_end_matches('/'))
    }

    /// The run's page in the console.
    pub fn link_to(&self, run_id: &str) -> String {
        format!("{}/#/runs/{run_id}", self.address())
    }

    /// `path` follows `/v1`, and each of its segments is escaped.
    pub fn request(&self, method: Method, path: &[&str], query: &[(&str, &str)]) -> RequestBuilder {
        let mut url = self.base.clone();
        url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().push("v1").extend(path);
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        let is_post = method == Method::POST;
        let request = self.http.request(method, url);
        if is_post { request.header("Idempotency-Key", Uuid::new_v4().to_string()) } else { request }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &[&str], query: &[(&str, &str)]) -> Result<T> {
        self.json(self.request(Method::GET, path, query)).await
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &[&str], body: &Value) -> Result<T> {
        self.json(self.request(Method::POST, path, &[]).json(body)).await
    }

    pub async fn json<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let answer = self.send(request).await?.json().await;
        answer.map_err(|error| {
            anyhow!("{} gave an answer that is not Runwire's: {}", self.address(), causes(error))
        })
    }

    /// Passes a list's items to `take`, until that returns `false`.
    pub async fn walk(
        &self,
        path: &[&str],
        query: &[(&str, &str)],
        mut take: impl FnMut(Value) -> Result<bool>,
    ) -> Result<()> {
        let mut cursor: Option<String> = None;
        loop {
            let mut query = query.to_vec();
            // Usage has pages of a fixed size.
            query.extend((path != ["usage"]).then_some(("limit", PAGE_SIZE)));
            query.extend(cursor.as_deref().map(|cursor| ("cursor", cursor)));
            let mut page: Value = self.get(path, &query).await?;
            for item in serde_json::from_value::<Vec<Value>>(page["data"].take())? {
                if !take(item)? {
                    return Ok(());
                }
            }
            let Some(next) = page["next_cursor"].as_str() else { return Ok(()) };
            cursor = Some(next.into());
        }
    }

    /// Up to `most` items.
    pub async fn list(&self, path: &[&str], query: &[(&str, &str)], most: usize) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        let take = |item| {
            items.push(item);
            Ok(items.len() < most)
        };
        self.walk(path, query, take).await?;
        Ok(items)
    }

    /// Returns the part of an input that attaches the file.
    pub async fn upload(&self, path: &Path) -> Result<Value> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(!bytes.is_empty(), "{} is empty", path.display());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let form = Form::new().percent_encode_noop().part("file", Part::bytes(bytes).file_name(name));
        let file: Value = self.json(self.request(Method::POST, &["files"], &[]).multipart(form)).await?;
        Ok(json!({"type": "file", "file_id": file["id"]}))
    }

    /// An upload is sent only once, since its body cannot be cloned.
    pub async fn send(&self, mut request: RequestBuilder) -> Result<Response> {
        let began = Instant::now();
        loop {
            let again = if began.elapsed() < PATIENCE { request.try_clone() } else { None };
            let mut delay = RETRY_DELAY;
            let (error, may_pass) = match request.send().await {
                Ok(response) if response.status().is_success() => {
                    self.has_answered.set(true);
                    return Ok(response);
                }
                Ok(response) => {
                    let asked =
                        response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
                    delay = asked.map_or(delay, |secs| Duration::from_secs(secs).min(PATIENCE));
                    let refusal = Refusal::of(response).await;
                    let may_pass = refusal.may_pass();
                    (refusal.into(), may_pass)
                }
                Err(error) => {
                    let error = anyhow!(
                        "cannot reach {}; start the server, or set RUNWIRE_URL ({})",
                        self.address(),
                        causes(error)
                    );
                    (error, self.has_answered.get())
                }
            };
            request = match again {
                Some(again) if may_pass => again,
                _ => return Err(error),
            };
            sleep(delay).await;
        }
    }
}

/// A text with files, as a run's `input`.
pub fn input(text: Value, files: &[Value]) -> Value {
    let mut parts = match text {
        _ if files.is_empty() => return text,
        Value::Array(parts) => parts,
        Value::Null => vec![],
        text => vec![json!({"type": "text", "text": text})],
    };
    parts.extend_from_slice(files);
    parts.into()
}
