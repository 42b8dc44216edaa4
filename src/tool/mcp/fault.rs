//! What went wrong on the way to a server, and whether the request may have arrived.

use rmcp::{
    ServiceError,
    service::ClientInitializeError,
    transport::{DynamicTransportError, streamable_http_client::StreamableHttpError},
};

use crate::outbound::causes;

/// Why a request or a connection failed.
pub struct Fault {
    pub cause: String,
    pub kind: FaultKind,
}

#[derive(PartialEq)]
pub enum FaultKind {
    /// The server works, and gave no result.
    Refused,
    /// The request did not get through.
    Unreached,
    /// The server answered 401.
    Unauthorized,
    /// The server wants a token with more rights, which it may have named.
    InsufficientScope(Option<String>),
    /// The request may have arrived.
    Lost,
}

impl Fault {
    pub fn lost(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), kind: FaultKind::Lost }
    }

    pub fn closed() -> Self {
        Self::lost("the connection closed")
    }

    pub fn refused(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), kind: FaultKind::Refused }
    }

    pub fn unreached(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), kind: FaultKind::Unreached }
    }

    /// A fault of the handshake, as the call that waited for it sees it.
    pub fn before_call(self) -> Self {
        if self.is_about_token() { self } else { Self::unreached(self.cause) }
    }

    pub fn is_about_token(&self) -> bool {
        matches!(self.kind, FaultKind::Unauthorized | FaultKind::InsufficientScope(_))
    }
}

impl From<ClientInitializeError> for Fault {
    fn from(error: ClientInitializeError) -> Self {
        match error {
            ClientInitializeError::TransportError { error, .. } => error.into(),
            ClientInitializeError::JsonRpcError(error) => Self::refused(error.message),
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => (*fallback).into(),
            ClientInitializeError::ConnectionClosed(_) => Self::closed(),
            other => Self::lost(other.to_string()),
        }
    }
}

impl From<ServiceError> for Fault {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::TransportSend(error) => error.into(),
            ServiceError::TransportClosed => Self::closed(),
            ServiceError::McpError(error) => Self::refused(error.message),
            ServiceError::ResponseTooLarge { max_line_length } => {
                Self::refused(format!("the answer is longer than {max_line_length} bytes"))
            }
            other => Self::lost(other.to_string()),
        }
    }
}

impl From<DynamicTransportError> for Fault {
    fn from(error: DynamicTransportError) -> Self {
        let error = match error.error.downcast::<StreamableHttpError<reqwest::Error>>() {
            Ok(error) => *error,
            Err(other) => return Self::lost(other.to_string()),
        };
        match error {
            StreamableHttpError::Client(error) => Self {
                kind: if error.is_connect() { FaultKind::Unreached } else { FaultKind::Lost },
                cause: causes(error),
            },
            StreamableHttpError::InsufficientScope(error) => Self {
                cause: "the server wants more rights than the credentials in `headers` have".into(),
                kind: FaultKind::InsufficientScope(error.required_scope),
            },
            StreamableHttpError::AuthRequired(_) => Self {
                cause: "the server did not accept the credentials in `headers`".into(),
                kind: FaultKind::Unauthorized,
            },
            StreamableHttpError::ResponseBodyTooLarge { .. } => Self::refused(error.to_string()),
            StreamableHttpError::HttpStatus(_)
            | StreamableHttpError::UnexpectedServerResponse(_)
            | StreamableHttpError::SessionExpired => Self::unreached(error.to_string()),
            other => Self::lost(other.to_string()),
        }
    }
}
