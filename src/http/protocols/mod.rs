//! Other people's protocols, one to a folder. Each reads its request for the service, and translates the
//! segment that comes back. None has policy or state of its own.

mod a2a;
mod ag_ui;
mod ai_sdk;
mod attachment;
mod json_rpc;
mod mcp;
mod openai;
mod translate;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub use self::openai::{RankingOptions, in_openai_shape};
use super::{
    error::{ApiError, ApiResult},
    openapi::Routes,
};
use crate::{
    domain::{ToolCall, to_stored},
    service::{Caller, IdempotencyKey},
};

pub fn routes() -> Routes {
    ai_sdk::routes().merge(ag_ui::routes()).merge(openai::routes()).merge(mcp::routes()).merge(a2a::routes())
}

/// Reads one piece of a request. An error names its place, starting with `field`.
fn parse<'a, T: Deserialize<'a>>(field: &str, json: &'a Value) -> ApiResult<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = format!("{field}.{}", error.path());
        ApiError::invalid(match path.trim_matches('.') {
            "" => error.inner().to_string(),
            path => format!("{path}: {}", error.inner()),
        })
    })
}

/// A key for a request that `name` tells from all others of its caller, in a protocol with ids of its own.
fn request_key(caller: &Caller, name: impl Serialize) -> IdempotencyKey {
    let digest = Sha256::digest(to_stored(&(name, &caller.context, caller.is_end_user())));
    let key = BASE64_URL_SAFE_NO_PAD.encode(digest);
    IdempotencyKey { owner: caller.owner.clone(), key, fingerprint: digest.to_vec() }
}

/// What another agent is told while these calls are made, if there are any.
fn calling(calls: &[ToolCall]) -> Option<String> {
    let names = Vec::from_iter(calls.iter().map(|call| call.name.as_str()));
    (!names.is_empty()).then(|| format!("Calling {}", names.join(", ")))
}
