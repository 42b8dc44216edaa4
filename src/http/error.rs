//! The one error shape, and the one place where causes become statuses.

use axum::{
    Extension, Json,
    http::{Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::service::Error;

pub type ApiResult<T> = Result<T, ApiError>;

#[derive(Clone, Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{message}")]
#[schema(as = ErrorDetail)]
pub struct ApiError {
    pub code: Code,
    /// Names the field and the fix.
    pub message: String,
    #[serde(skip)]
    pub retry_after_secs: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
pub struct ErrorBody {
    error: ApiError,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    InvalidJson,
    InvalidRequest,
    UnknownAgent,
    InvalidCursor,
    Blocked,
    Unauthorized,
    Forbidden,
    ForbiddenOrigin,
    ForbiddenHost,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    ThreadBusy,
    IdempotencyConflict,
    ExternalIdTaken,
    NotPaused,
    NotRetryable,
    CallFinished,
    CallTimedOut,
    CallCancelled,
    MemoryFull,
    ReadOnlyAgent,
    SkillConflict,
    ErasureUnderWay,
    EventsExpired,
    PreconditionFailed,
    BodyTooLarge,
    RateLimited,
    QueueFull,
    QuotaExceeded,
    TooManySchedules,
    Internal,
    Unavailable,
    TooManyStreams,
    HookFailed,
    SignInFailed,
}

impl Code {
    pub fn status(self) -> StatusCode {
        match self {
            Self::InvalidJson
            | Self::InvalidRequest
            | Self::UnknownAgent
            | Self::InvalidCursor
            | Self::Blocked => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forbidden | Self::ForbiddenOrigin | Self::ForbiddenHost => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::ThreadBusy
            | Self::IdempotencyConflict
            | Self::ExternalIdTaken
            | Self::NotPaused
            | Self::NotRetryable
            | Self::CallFinished
            | Self::CallTimedOut
            | Self::CallCancelled
            | Self::MemoryFull
            | Self::ErasureUnderWay
            | Self::SkillConflict
            | Self::ReadOnlyAgent => StatusCode::CONFLICT,
            Self::EventsExpired => StatusCode::GONE,
            Self::PreconditionFailed => StatusCode::PRECONDITION_FAILED,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::RateLimited | Self::QueueFull | Self::QuotaExceeded | Self::TooManySchedules => {
                StatusCode::TOO_MANY_REQUESTS
            }
            Self::SignInFailed => StatusCode::BAD_GATEWAY,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Unavailable | Self::TooManyStreams | Self::HookFailed => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl ApiError {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), retry_after_secs: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, message)
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after_secs: Some(seconds), ..self }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let retry_after = self.retry_after_secs.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        let challenge = (self.code == Code::Unauthorized).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        // The extension lets a protocol put the error in a shape of its own.
        (self.code.status(), retry_after, challenge, Extension(self.clone()), Json(ErrorBody { error: self }))
            .into_response()
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let (code, retry_after_secs) = match error {
            Error::Invalid(_) => (Code::InvalidRequest, None),
            Error::UnknownAgent(_) => (Code::UnknownAgent, None),
            Error::Blocked(_) => (Code::Blocked, None),
            Error::HookFailed(_) => (Code::HookFailed, Some(1)),
            Error::SignInFailed(_) => (Code::SignInFailed, None),
            Error::CursorBeyondEnd => (Code::InvalidCursor, None),
            Error::BadTicket | Error::KeyExpired => (Code::Unauthorized, None),
            Error::Forbidden(_) => (Code::Forbidden, None),
            Error::NotFound(_)
            | Error::NoRequest(_)
            | Error::UnknownCallback
            | Error::NoWorkspaceFile
            | Error::StaleSignInLink
            | Error::UnknownSignIn
            | Error::UnknownAttachmentLink
            | Error::UnknownFileLink => (Code::NotFound, None),
            Error::ThreadBusy(_)
            | Error::ThreadPaused(_)
            | Error::ChatChanged
            | Error::ChatMoved(_)
            | Error::WorkspaceBusy
            | Error::WorkspaceInUse => (Code::ThreadBusy, None),
            Error::KeyReused => (Code::IdempotencyConflict, None),
            Error::ExternalIdTaken => (Code::ExternalIdTaken, None),
            Error::NotPaused(_) => (Code::NotPaused, None),
            Error::NotRetryable(_) => (Code::NotRetryable, None),
            Error::PreconditionFailed(_) => (Code::PreconditionFailed, None),
            Error::CallFinished => (Code::CallFinished, None),
            Error::CallTimedOut => (Code::CallTimedOut, None),
            Error::CallCancelled => (Code::CallCancelled, None),
            Error::EventsExpired(_) => (Code::EventsExpired, None),
            Error::FileTooLarge(_)
            | Error::InputTooLarge(_)
            | Error::MessagesTooLarge(_)
            | Error::WorkspaceFull(_) => (Code::BodyTooLarge, None),
            Error::RateLimited { seconds, .. } => (Code::RateLimited, Some(seconds)),
            Error::QuotaExceeded { seconds, .. } => (Code::QuotaExceeded, Some(seconds)),
            Error::StorageFull(_) | Error::TooMany { .. } => (Code::QuotaExceeded, None),
            Error::TenantBeingErased => (Code::ErasureUnderWay, None),
            Error::ReadOnlyAgent(_) => (Code::ReadOnlyAgent, None),
            Error::SkillConflict(_) => (Code::SkillConflict, None),
            Error::MemoryFull(_) => (Code::MemoryFull, None),
            Error::QueueFull(_) => (Code::QueueFull, None),
            Error::TooManySchedules(_) => (Code::TooManySchedules, None),
            Error::Draining
            | Error::NoMemory
            | Error::DatabaseUnavailable
            | Error::LogUnwritable
            | Error::Indexing => (Code::Unavailable, Some(1)),
            Error::Internal => (Code::Internal, None),
        };
        Self { code, message: error.to_string(), retry_after_secs }
    }
}

pub async fn no_route(uri: Uri) -> ApiError {
    ApiError::new(Code::NotFound, format!("there is no route {}; /docs lists them", uri.path()))
}

pub async fn wrong_method(method: Method, uri: Uri) -> ApiError {
    ApiError::new(
        Code::MethodNotAllowed,
        format!("{} does not take {method}; the Allow header lists what it takes", uri.path()),
    )
}
