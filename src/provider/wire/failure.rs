//! Reads a provider's error: what kind it is, whether to try again, and when.

use std::time::{Duration, SystemTime};

use http::HeaderMap;
use serde_json::Value;

use super::{elements, string};
use crate::{
    domain::{ErrorType, surrogates::replace_halves},
    provider::ModelError,
};

/// A longer delay than this is not waited for: the usual backoff applies, and then the fallback models.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

const CONTEXT_LENGTH: &[&str] = &[
    "context_length_exceeded",
    "context length",
    "context window",
    "context size",
    "context limit",
    "exceed_context_size_error",
    "prompt is too long",
    "prompt too long",
    "request_too_large",
    // A 429 for one request that is larger than a whole minute's allowance.
    "request too large for",
    "exceeds the maximum number of tokens",
    "maximum prompt length is",
    "reduce the length of the messages",
    "too large for model with",
];
/// Other messages report an overflow if they hold a phrase from each of these two lists.
const OVERFLOW: [&[&str]; 2] = [
    &[
        "context",
        "token",
        "prompt",
        "n_ctx",
        "sequence",
        "conversation",
        "input length",
        "input is",
        "input too",
    ],
    &[
        "exceed",
        "overflow",
        "too long",
        "too large",
        "too big",
        "too many",
        "longer than",
        "larger than",
        "greater than",
        "not fit",
        "n't fit",
        "limit",
        "maximum",
        "is full",
    ],
];
/// These phrases show that it is something other than the prompt that is too large.
const NO_OVERFLOW: &[&str] = &[
    "image",
    "schema",
    "budget",
    "deadline",
    "rate limit",
    "rate_limit",
    "quota",
    "per minute",
    "too many requests",
    "max_tokens",
    "completion_tokens",
    "output_tokens",
    "outputtokens",
    "output tokens",
];
/// Trouble of the server's or the model's own, which no other form of the request would avoid.
const TEMPORARY: &[&str] = &[
    "overload",
    "capacity",
    "service unavailable",
    "temporar",
    "timeout",
    "timed out",
    "deadline",
    "bad gateway",
    "upstream connect",
    "loading model",
    "rate_limit",
];
const QUOTA: &[&str] = &[
    "insufficient_quota",
    "credit_balance_exhausted",
    "credit balance is too low",
    "spend_limit_exceeded",
    "spend_limit_reached",
    "billing_error",
    "billing_hard_limit_reached",
    "usage_limit_exceeded",
    "usage_limit_reached",
    "exceeded_current_quota",
    "blocked_api_access",
    "spending cap",
    "spending limit",
    "api usage limits",
    "credits are depleted",
    "used all available credits",
    "key limit exceeded",
    "tokens per day",
    "requests per day",
];
const CONTENT_FILTER: &[&str] = &[
    "invalid_prompt",
    "content_filter",
    "content filter",
    "content_policy",
    "content policy",
    "content management policy",
    "usage policy",
    "prohibited_content",
    "data_inspection_failed",
    "flagged",
    "moderation",
];
const UNKNOWN_MODEL: &[&str] = &[
    "model_not_found",
    "deploymentnotfound",
    "model not exist",
    "model not found",
    "not a valid model",
    "invalid model",
];
const AUTHENTICATION: &[&str] = &[
    "authentication_error",
    "permission_error",
    "invalid_api_key",
    "api_key_invalid",
    "api key not valid",
    "incorrect api key",
];
/// llama.cpp reports these mistakes of set-up with a 500.
const PERMANENT: &[&str] = &["--jinja", "input is not supported"];

/// An error as a provider reported it.
pub struct Failure<'a> {
    status: Option<u16>,
    error: &'a Value,
}

impl<'a> Failure<'a> {
    /// An error inside a stream that began with a 200.
    pub fn in_stream(body: &'a Value) -> ModelError {
        Self::new(None, body).classify()
    }

    pub fn response(status: u16, headers: &HeaderMap, body: &[u8]) -> ModelError {
        let body = serde_json::from_slice(&replace_halves(body))
            .unwrap_or_else(|_| String::from_utf8_lossy(body).trim().into());
        let mut error = Failure::new(Some(status), &body).classify();
        let header = |name| headers.get(name)?.to_str().ok();
        if error.error_type == ErrorType::Provider {
            error.retryable =
                header("x-should-retry").and_then(|v| v.parse().ok()).unwrap_or(error.retryable);
            error.rate_limited &= error.retryable;
        }
        error.retry_after = (header("retry-after-ms").and_then(|ms| wait(ms.parse::<f64>().ok()? / 1e3)))
            .or_else(|| header("retry-after").and_then(retry_after))
            .or(error.retry_after);
        error
    }

    fn new(status: Option<u16>, body: &'a Value) -> Self {
        // Gemini may wrap its error in an array.
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").filter(|error| error.is_object()).unwrap_or(body);
        let code = ["status_code", "code"].iter().find_map(|key| match &error[key] {
            Value::String(code) => code.parse().ok(),
            code => u16::try_from(code.as_u64()?).ok(),
        });
        Self { status: status.or(code.filter(|code| (400..600).contains(code))), error }
    }

    fn classify(&self) -> ModelError {
        let text = self.searchable();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let error_type = match self.status {
            Some(401) => ErrorType::Authentication,
            Some(402) => ErrorType::Quota,
            _ if says(QUOTA) || self.is_daily_quota() => ErrorType::Quota,
            Some(413) => ErrorType::ContextLength,
            _ if says(CONTENT_FILTER) && self.status != Some(429) && !says(TEMPORARY) => {
                ErrorType::ContentFilter
            }
            _ if says(CONTEXT_LENGTH) => ErrorType::ContextLength,
            // OpenAI also limits the length of one message.
            _ if says(&["string too long"]) && says(&[".content", ".output"]) => ErrorType::ContextLength,
            _ if says(UNKNOWN_MODEL) => ErrorType::UnknownModel,
            // OpenRouter answers so when it has no endpoint for "image input".
            Some(404) if says(&["model", "no endpoints found"]) && !says(&[" input", "tool use"]) => {
                ErrorType::UnknownModel
            }
            Some(403) => ErrorType::Authentication,
            _ if says(AUTHENTICATION) => ErrorType::Authentication,
            Some(408 | 429) => ErrorType::Provider,
            _ if OVERFLOW.into_iter().all(says) && !says(NO_OVERFLOW) => ErrorType::ContextLength,
            _ => ErrorType::Provider,
        };
        let refusal = match (error_type, self.status) {
            (ErrorType::Provider, Some(408 | 429)) => false,
            (ErrorType::Provider, Some(400..500)) => !says(&["tool_use_failed", "json_validate_failed"]),
            (ErrorType::Provider, status) => status.is_none_or(|status| status >= 500) && !says(TEMPORARY),
            (ErrorType::ContentFilter, _) => true,
            // The request has too many bytes, so it may be answered without its attachments.
            (ErrorType::ContextLength, Some(413)) => true,
            // A firewall answers 403 to a request whose text it dislikes.
            (ErrorType::Authentication, Some(403)) => {
                !says(&["key", "auth", "permission", "credential", "token", "access", "forbidden"])
            }
            _ => false,
        };
        let transient = match self.status {
            Some(status) => matches!(status, 408 | 409 | 429 | 500..),
            None => ["type", "code"].iter().all(|key| {
                !string(self.error, key)
                    .is_some_and(|kind| kind.contains("invalid") || kind.contains("policy"))
            }),
        };
        let delay =
            self.details().find_map(|detail| string(detail, "retryDelay")?.strip_suffix('s')?.parse().ok());
        let retryable = transient && error_type == ErrorType::Provider && !says(PERMANENT);
        ModelError {
            error_type,
            message: self.message(),
            causes: self.status.map(|status| format!("HTTP status {status}")),
            retryable,
            refusal,
            rate_limited: retryable && self.is_rate_limit(),
            is_free: true,
            retry_after: delay.and_then(wait),
        }
    }

    /// A rate limit slows every owner's calls, so it is never read from a message, which may quote the request.
    fn is_rate_limit(&self) -> bool {
        let mut codes = ["type", "code"].iter().filter_map(|key| string(self.error, key));
        self.status.map_or_else(|| codes.any(|code| code.contains("rate_limit")), |status| status == 429)
    }

    /// The fields that describe the error. Others may quote the prompt, which could say anything.
    fn searchable(&self) -> String {
        let codes = ["type", "code", "status"].iter().filter_map(|key| string(self.error, key));
        let reasons = self.details().filter_map(|detail| string(detail, "reason"));
        let mut text = self.message();
        for code in codes.chain(reasons).chain(string(&self.error["details"], "error_code")) {
            text.extend([" ", code]);
        }
        text.to_lowercase()
    }

    fn message(&self) -> String {
        let said = ["message", "error", "detail"].iter().find_map(|key| string(self.error, key));
        // OpenRouter's own message is only "Provider returned error".
        let upstream = string(&self.error["metadata"], "raw");
        match (said.or(self.error.as_str()), self.status) {
            (Some(""), Some(status)) => format!("the provider answered with HTTP status {status}"),
            (Some(said), _) => upstream.map_or_else(|| said.to_owned(), |raw| format!("{said}: {raw}")),
            (None, _) => format!("the provider reported an error: {}", self.error),
        }
    }

    fn details(&self) -> impl Iterator<Item = &Value> {
        elements(&self.error["details"]).iter()
    }

    /// Gemini words a limit per minute and a limit per day alike; only the quota's id tells them apart.
    fn is_daily_quota(&self) -> bool {
        let mut violations = self.details().flat_map(|detail| elements(&detail["violations"]));
        violations.any(|violation| string(violation, "quotaId").is_some_and(|id| id.contains("PerDay")))
    }
}

fn retry_after(header: &str) -> Option<Duration> {
    wait(header.parse().ok().or_else(|| {
        let date = httpdate::parse_http_date(header).ok()?;
        Some(date.duration_since(SystemTime::now()).ok()?.as_secs_f64())
    })?)
}

fn wait(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|delay| *delay <= LONGEST_WAIT)
}
