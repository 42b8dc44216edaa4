//! Checks end users' JWTs.

use chrono::DateTime;
use jsonwebtoken::{AlgorithmFamily, Header, Validation, errors::ErrorKind};
use serde_json::Value;

use super::jwks::{Jwks, PublicKey};
use crate::{
    config::{Jwt, TenantAdmins},
    domain::{Json, Timestamp},
    http::error::{ApiError, ApiResult, Code},
    service::{Caller, Service, TokenHolder},
};

/// This allows for the difference between the issuer's clock and ours.
const LEEWAY_SECS: u64 = 30;
/// OpenID Connect's own limit.
const MAX_SUBJECT_BYTES: usize = 255;

pub struct Verifier {
    jwks: Jwks,
    rules: Validation,
    config: Jwt,
    /// The file's audience, and the address of `/mcp`, for which MCP clients ask their tokens.
    audiences: Vec<String>,
}

impl Verifier {
    pub fn new(config: &Jwt, public_url: Option<&str>) -> anyhow::Result<Self> {
        let mut rules = Validation { leeway: LEEWAY_SECS, validate_nbf: true, ..Validation::default() };
        rules.set_issuer(&[&config.issuer]);
        // The audience may be in another claim than `aud`, and so is checked in `verify`.
        rules.validate_aud = false;
        rules.set_required_spec_claims(&["exp", "iss", "sub"]);
        let audiences =
            [config.audience.clone()].into_iter().chain(public_url.map(|url| format!("{url}/mcp"))).collect();
        Ok(Self { jwks: Jwks::new(config.jwks_url.clone())?, rules, config: config.clone(), audiences })
    }

    pub async fn verify(&self, service: &Service, token: &[u8]) -> ApiResult<Caller> {
        let header = jsonwebtoken::decode_header(token)
            .map_err(|_| refusal("is neither a key of this server nor a signed JWT"))?;
        // With a shared secret for an algorithm, a public key could be passed off as that secret.
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Err(refusal("must be signed with a private key, not a shared secret"));
        }
        let verdict = match self.check(token, &header, &self.jwks.cached()) {
            Some(verdict) => Some(verdict),
            None => self.check(token, &header, &self.jwks.fresh().await?),
        };
        let claims = verdict.unwrap_or_else(|| Err(refusal("is not signed by a key at jwks_url")))?;
        let Jwt { audience_claim, context_claims, .. } = &self.config;
        let is_ours = |named: &Value| self.audiences.iter().any(|ours| named == ours);
        match claims.get(audience_claim) {
            None => return Err(refusal(&format!("has no `{audience_claim}`"))),
            Some(Value::Array(audiences)) if audiences.iter().any(is_ours) => {}
            Some(only) if is_ours(only) => {}
            Some(_) => return Err(refusal("is for another audience")),
        }
        let subject = claims.get("sub").and_then(Value::as_str).unwrap_or_default();
        if !(1..=MAX_SUBJECT_BYTES).contains(&subject.len()) || subject.contains(char::is_control) {
            return Err(refusal(&format!("needs a `sub` of 1 to {MAX_SUBJECT_BYTES} bytes of text")));
        }
        let context =
            context_claims.iter().filter_map(|name| Some((name.clone(), claims.get(name)?.clone())));
        let context = (!context_claims.is_empty()).then(|| context.collect());
        let holder = TokenHolder {
            subject: subject.into(),
            tenant: self.tenant(&claims)?,
            is_admin: self.is_admin(&claims),
        };
        let mut caller = service.caller_with_token(&self.config, holder).await?;
        caller.context = context;
        let expiry = claims.get("exp").and_then(Value::as_f64);
        caller.valid_until =
            expiry.and_then(|seconds| DateTime::from_timestamp(seconds as i64, 0)).map(Timestamp);
        Ok(caller)
    }

    /// `None` if the server's users have no tenants.
    fn tenant(&self, claims: &Json) -> ApiResult<Option<String>> {
        let Some(name) = &self.config.tenant_claim else { return Ok(None) };
        let tenant = claim(claims, name)
            .and_then(as_text)
            .filter(|tenant| !tenant.is_empty() && !tenant.contains(char::is_control));
        let missing = || {
            ApiError::new(Code::Forbidden, format!("Authorization: the token names no tenant in `{name}`"))
        };
        tenant.map(Some).ok_or_else(missing)
    }

    fn is_admin(&self, claims: &Json) -> bool {
        let Some(TenantAdmins { claim: name, values }) = &self.config.tenant_admin else { return false };
        let is_listed = |value: &Value| as_text(value).is_some_and(|text| values.contains(&text));
        claim(claims, name)
            .is_some_and(|value| value.as_array().map_or(is_listed(value), |all| all.iter().any(is_listed)))
    }

    /// Returns `None` if the token's key is not among these.
    fn check(&self, token: &[u8], header: &Header, keys: &[PublicKey]) -> Option<ApiResult<Json>> {
        let rules = Validation { algorithms: vec![header.alg], ..self.rules.clone() };
        keys.iter().filter(|key| key.fits(header)).find_map(|key| {
            match jsonwebtoken::decode(token, &key.material, &rules) {
                Ok(token) => Some(Ok(token.claims)),
                Err(error) if header.kid.is_none() && *error.kind() == ErrorKind::InvalidSignature => None,
                Err(error) => Some(Err(explain(error.kind()))),
            }
        })
    }
}

/// A name with dots is a claim of its own, as a URL is, or else a path into nested claims.
fn claim<'a>(claims: &'a Json, name: &str) -> Option<&'a Value> {
    let mut path = name.split('.');
    let first = claims.get(path.next()?);
    claims.get(name).or_else(|| path.try_fold(first?, Value::get))
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn explain(error: &ErrorKind) -> ApiError {
    match error {
        ErrorKind::ExpiredSignature => refusal("has expired"),
        ErrorKind::ImmatureSignature => refusal("is not valid yet"),
        ErrorKind::InvalidIssuer => refusal("is from another issuer"),
        ErrorKind::InvalidSignature => refusal("has a wrong signature"),
        ErrorKind::MissingRequiredClaim(claim) => refusal(&format!("has no `{claim}`")),
        _ => refusal("is malformed"),
    }
}

fn refusal(fault: &str) -> ApiError {
    ApiError::new(Code::Unauthorized, format!("Authorization: the token {fault}"))
}
