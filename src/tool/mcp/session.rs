//! One connection to a server, from its handshake on.

use std::{collections::BTreeMap, sync::Arc};

use rmcp::{
    RoleClient, ServiceError,
    model::{ClientCapabilities, ClientConfig, Implementation, ProtocolVersion},
    service::{
        ClientCacheConfig, ClientInitializeError, ClientLifecycleMode, RunningService,
        serve_client_with_lifecycle,
    },
    transport::{
        DynamicTransportError, Transport,
        async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH},
        streamable_http_client::StreamableHttpError,
    },
};

use super::{
    process::Process,
    remote,
    tap::{Signals, Tap},
};
use crate::{
    config::{McpTransport, Scrubber, Secret},
    tool::endpoint::Endpoint,
};

/// A shorter value in `env` is a setting such as `true`, and hiding it would only garble errors.
const SHORTEST_KEY: usize = 8;

/// The way to a server.
pub struct Connector {
    route: Route,
    max_message_bytes: usize,
    pub scrubber: Scrubber,
}

enum Route {
    Stdio { name: String, command: Vec<String>, env: BTreeMap<String, Secret> },
    Http { client: reqwest::Client, endpoint: Endpoint },
}

pub struct Session {
    pub service: RunningService<RoleClient, ClientConfig>,
    pub signals: Arc<Signals>,
}

/// Why a request or a connection failed.
pub struct Fault {
    pub cause: String,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    /// The server works, and gave no result.
    Refused,
    /// The request did not get through.
    Unreached,
    /// The request may have arrived.
    Lost,
}

impl Connector {
    pub fn new(
        name: &str,
        transport: &McpTransport,
        client: &reqwest::Client,
        result_bytes: usize,
    ) -> anyhow::Result<Self> {
        let (scrubber, route) = match transport {
            McpTransport::Stdio { command, env } => (
                Scrubber::default()
                    .with(env.values().map(Secret::expose).filter(|value| value.len() >= SHORTEST_KEY)),
                Route::Stdio { name: name.to_owned(), command: command.clone(), env: env.clone() },
            ),
            McpTransport::Http { url, headers } => {
                let endpoint = Endpoint::new(url, headers)?;
                (endpoint.scrubber.clone(), Route::Http { client: client.clone(), endpoint })
            }
        };
        // A message must be parsed before its result can be cut. It may hold the result twice, and escaped.
        let max_message_bytes = result_bytes.saturating_mul(4).max(DEFAULT_MAX_LINE_LENGTH);
        Ok(Self { route, max_message_bytes, scrubber })
    }

    /// Leaves the server's process, if it has one, in `process`, also when this fails or is dropped.
    pub async fn connect(&self, process: &mut Option<Process>) -> Result<Session, Fault> {
        // Newer servers have no `initialize`, but asking for their `server/discover` first ends some older ones.
        match self.open(ClientLifecycleMode::Initialize, process).await {
            Err(refusal) if refusal.kind != FaultKind::Lost => {
                let preferred_versions = vec![ProtocolVersion::LATEST];
                let second = self.open(ClientLifecycleMode::Discover { preferred_versions }, process).await;
                second.map_err(|_| refusal)
            }
            first => first,
        }
    }

    async fn open(&self, mode: ClientLifecycleMode, process: &mut Option<Process>) -> Result<Session, Fault> {
        match &self.route {
            Route::Stdio { name, command, env } => {
                let (spawned, stdout, stdin) = Process::spawn(name, command, env, &self.scrubber)
                    .map_err(|error| Fault::lost(format!("{error:#}")))?;
                let process = process.insert(spawned);
                let transport = AsyncRwTransport::new_client(stdout, stdin);
                tokio::select! {
                    session = handshake(transport.with_max_line_length(self.max_message_bytes), mode) => session,
                    () = process.exited() => Err(Fault::closed()),
                }
            }
            Route::Http { client, endpoint } => {
                handshake(remote::transport(client, endpoint, self.max_message_bytes), mode).await
            }
        }
    }
}

async fn handshake(
    transport: impl Transport<RoleClient> + 'static,
    mode: ClientLifecycleMode,
) -> Result<Session, Fault> {
    let us = Implementation::new("runwire", env!("CARGO_PKG_VERSION"));
    let config = ClientConfig::new(ClientCapabilities::default(), us)
        .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE);
    let signals = Arc::<Signals>::default();
    let service = serve_client_with_lifecycle(config, Tap::new(transport, signals.clone()), mode).await?;
    // Listing the tools is also how we learn that a server is still there.
    service.set_response_cache_config(ClientCacheConfig::disabled()).await;
    Ok(Session { service, signals })
}

impl Fault {
    pub fn lost(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), kind: FaultKind::Lost }
    }

    pub fn closed() -> Self {
        Self::lost("the connection closed")
    }

    fn refused(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), kind: FaultKind::Refused }
    }

    pub fn unreached(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), kind: FaultKind::Unreached }
    }
}

impl From<ClientInitializeError> for Fault {
    fn from(error: ClientInitializeError) -> Self {
        match error {
            ClientInitializeError::TransportError { error, .. } => error.into(),
            ClientInitializeError::JsonRpcError(error) => Self::refused(error.message),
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
                cause: format!("{:#}", anyhow::Error::from(error.without_url())),
            },
            StreamableHttpError::AuthRequired(_) | StreamableHttpError::InsufficientScope(_) => {
                Self::unreached("the server did not accept the credentials in `headers`")
            }
            StreamableHttpError::ResponseBodyTooLarge { .. } => Self::refused(error.to_string()),
            StreamableHttpError::HttpStatus(_)
            | StreamableHttpError::UnexpectedServerResponse(_)
            | StreamableHttpError::SessionExpired => Self::unreached(error.to_string()),
            other => Self::lost(other.to_string()),
        }
    }
}
