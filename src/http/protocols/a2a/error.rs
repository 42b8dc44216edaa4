//! The API's errors, as JSON-RPC's.

use a2a::{A2AError, error_code};
use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::{
    http::error::{ApiError, Code},
    service::Error,
};

/// JSON-RPC's code for a server's own errors.
const REFUSED: i32 = -32000;

pub type RpcResult<T> = Result<T, Failure>;

pub struct Failure {
    error: A2AError,
    /// What the API would have answered.
    cause: Option<ApiError>,
}

impl From<A2AError> for Failure {
    fn from(error: A2AError) -> Self {
        Self { error, cause: None }
    }
}

impl From<ApiError> for Failure {
    fn from(cause: ApiError) -> Self {
        let code = match cause.code {
            Code::InvalidRequest | Code::NotFound | Code::UnknownAgent | Code::BodyTooLarge => {
                error_code::INVALID_PARAMS
            }
            Code::Internal => error_code::INTERNAL_ERROR,
            _ => REFUSED,
        };
        Self { error: A2AError::new(code, &cause.message), cause: Some(cause) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::NotFound("run") => {
                A2AError::new(error_code::TASK_NOT_FOUND, "the task has been deleted").into()
            }
            error => ApiError::from(error).into(),
        }
    }
}

impl Failure {
    pub fn envelope(&self, id: &Value) -> Value {
        let mut error = self.error.to_jsonrpc_error();
        if let Some(cause) = &self.cause {
            let reason = <&str>::from(cause.code).to_uppercase();
            error.data =
                Some(json!([{"@type": a2a::ERROR_INFO_TYPE, "reason": reason, "domain": "runwire"}]));
        }
        json!({"jsonrpc": "2.0", "id": id, "error": error})
    }

    /// The status is 200, since clients read the body of no other.
    pub fn respond(self, id: &Value) -> Response {
        let wait = self.cause.as_ref().and_then(|cause| cause.retry_after_secs);
        (wait.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]), Json(self.envelope(id)))
            .into_response()
    }
}
