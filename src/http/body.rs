//! Request bodies: JSON whatever their `Content-Type`, within the limits, with errors that name the field.

use axum::{
    body::{Bytes, HttpBody},
    extract::{FromRequest, Request},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use serde_json::{Value, error::Category};
use sha2::{Digest, Sha256};

use super::{
    App,
    access::Caller,
    error::{ApiError, ApiResult, Code},
};
use crate::store::IdempotencyKey;

const MAX_DEPTH: usize = 128;
const MAX_KEY_BYTES: usize = 255;

pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Self> {
        parse(&receive(request, app).await?).map(Self)
    }
}

/// The body of a POST that creates something, and its `Idempotency-Key`.
pub struct Creation<T>(pub T, pub Repeatable);

pub struct Repeatable(Option<(String, Vec<u8>)>);

impl Repeatable {
    pub fn by(self, caller: &Caller) -> Option<IdempotencyKey> {
        self.0.map(|(key, fingerprint)| IdempotencyKey { owner: caller.owner.clone(), key, fingerprint })
    }
}

impl<T: DeserializeOwned> FromRequest<App> for Creation<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Self> {
        let Some(key) = request.headers().get("idempotency-key") else {
            return Body::from_request(request, app).await.map(|Body(body)| Self(body, Repeatable(None)));
        };
        let key = str::from_utf8(key.as_bytes()).ok().filter(|key| (1..=MAX_KEY_BYTES).contains(&key.len()));
        let key = key.ok_or_else(|| {
            ApiError::invalid(format!("Idempotency-Key: must be 1 to {MAX_KEY_BYTES} bytes of text"))
        })?;
        let (key, path) = (key.to_owned(), request.uri().path().to_owned());
        let bytes = receive(request, app).await?;
        // A client that retries may serialize its body anew.
        let mut canonical: Value = parse(&bytes)?;
        canonical.sort_all_objects();
        let fingerprint =
            Sha256::new().chain_update(path).chain_update(canonical.to_string()).finalize().to_vec();
        Ok(Self(parse(&bytes)?, Repeatable(Some((key, fingerprint)))))
    }
}

async fn receive(request: Request, app: &App) -> ApiResult<Bytes> {
    let (limit, patience) = (app.config.limits.body_bytes, app.config.server.request_timeout);
    let too_large =
        || ApiError::new(Code::BodyTooLarge, format!("the body is larger than body_bytes ({limit})"));
    let body = request.into_body();
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(patience, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(ApiError::invalid(format!("the body did not arrive whole: {error}"))),
        Err(_) => Err(ApiError::new(
            Code::RequestTimeout,
            format!("the body did not arrive within request_timeout_secs ({})", patience.as_secs_f64()),
        )),
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> ApiResult<T> {
    let malformed = |cause: String| ApiError::new(Code::InvalidJson, cause);
    let text = str::from_utf8(bytes).map_err(|error| malformed(format!("the body is not UTF-8: {error}")))?;
    let text = match text.trim_start_matches('\u{feff}') {
        blank if blank.trim().is_empty() => "{}",
        text => text,
    };
    // Serde would also take an array for a struct.
    if !text.trim_start().starts_with('{') {
        return Err(malformed("the body must be a JSON object, starting with `{`".into()));
    }
    if nests_too_deep(text) {
        return Err(malformed(format!("the JSON nests more than {MAX_DEPTH} deep")));
    }
    let not_json = |error: &serde_json::Error| malformed(format!("the body is not valid JSON: {error}"));
    let mut parser = serde_json::Deserializer::from_str(text);
    // Its own limit is one short of ours.
    parser.disable_recursion_limit();
    let body =
        serde_path_to_error::deserialize(&mut parser).map_err(|error| match error.inner().classify() {
            Category::Data => ApiError::invalid(error.to_string()),
            _ => not_json(error.inner()),
        })?;
    parser.end().map_err(|error| not_json(&error))?;
    Ok(body)
}

fn nests_too_deep(json: &str) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    json.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}
