//! Where a deferred tool posts its progress and its result.

use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::request::Parts,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    domain::{CallbackToken, Progress, keep_null},
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        extract::{body::Body, path::path_id, query},
        openapi::Routes,
    },
    service::{CallbackStatus, DeferredCall, ToolPost},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(post_callback))
}

/// The call that the URL is good for. The token is in the query, which the request log leaves out.
struct TokenHolder(DeferredCall);

impl FromRequestParts<App> for TokenHolder {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let Some(token) = query::parameter(parts, "token") else {
            let message = "token: it is missing; post to the whole URL of the call's Runwire-Callback header";
            return Err(ApiError::new(Code::Unauthorized, message));
        };
        let token = CallbackToken(token);
        Ok(Self(app.service.deferred_call(path_id(parts, "run").await?, &token).await?))
    }
}

/// One of `result`, `error` and `progress`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PostCallback {
    /// Any JSON. The model sees a string as it is, and anything else serialized.
    #[serde(default, deserialize_with = "keep_null")]
    result: Option<Value>,
    error: Option<String>,
    progress: Option<f64>,
    /// With `progress`.
    total: Option<f64>,
    /// With `progress`. It is cut at 1 KiB.
    message: Option<String>,
}

impl PostCallback {
    fn into_post(self) -> ApiResult<ToolPost> {
        let Self { result, error, progress, total, message } = self;
        // A struct that is serialized whole has a null `result` beside the field that is meant.
        let result = result.filter(|result| !result.is_null() || (error.is_none() && progress.is_none()));
        match (result, error, progress) {
            (None, None, Some(progress)) => Ok(ToolPost::Progress(Progress { progress, total, message })),
            (_, _, None) if total.is_some() || message.is_some() => {
                Err(ApiError::invalid("`total` and `message` go with `progress`, which is a number"))
            }
            (Some(result), None, None) => Ok(ToolPost::Result(result)),
            (None, Some(error), None) => Ok(ToolPost::Error(error)),
            _ => Err(ApiError::invalid("send exactly one of `result`, `error` and `progress`")),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct CallbackReceipt {
    status: CallbackStatus,
}

/// Report on a deferred call
///
/// A deferred tool gets this URL, with its token, in the header `Runwire-Callback`. The first result or error wins,
/// and sending it again is harmless. Anything else after the call's end is a 409: `call_finished`, `call_timed_out`
/// or `call_cancelled`.
#[utoipa::path(post, path = "/v1/runs/{id}/callback", tag = "runs", request_body = PostCallback,
    responses((status = 200, description = "What became of the post", body = CallbackReceipt)))]
async fn post_callback(
    State(app): State<App>,
    TokenHolder(call): TokenHolder,
    Body(body, _share): Body<PostCallback>,
) -> ApiResult<Json<CallbackReceipt>> {
    Ok(Json(CallbackReceipt { status: app.service.post_callback(&call, body.into_post()?).await? }))
}
