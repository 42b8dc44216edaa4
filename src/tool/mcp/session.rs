//! One connection to a server, from its handshake on.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
    time::Duration,
};

use rmcp::{
    Peer, RoleClient,
    model::{
        ClientCapabilities, ClientConfig, ElicitationCapability, Implementation, PaginatedRequestParams,
        ProtocolVersion, SubscriptionFilter, Tool,
    },
    service::{ClientCacheConfig, ClientLifecycleMode, RunningService, serve_client_with_lifecycle},
    transport::{
        Transport,
        async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH},
    },
};

use super::{
    fault::Fault,
    process::{self, Process},
    remote,
    tap::{Signals, Tap},
};
use crate::{
    config::{McpServer, McpTransport, Secret},
    outbound::Scrubber,
    shares::MemoryBudget,
    tool::{credential::Token, endpoint::Endpoint},
};

/// A shorter value in `env` is a setting such as `true`, and hiding it would only garble errors.
const SHORTEST_KEY: usize = 8;
const MAX_PAGES: usize = 1000;
const CLOSE_WAIT: Duration = Duration::from_millis(500);

/// Opens sessions with one server, and makes calls on them.
pub struct Connector {
    pub name: String,
    pub config: McpServer,
    pub result_bytes: usize,
    route: Route,
    max_message_bytes: usize,
    pub scrubber: Scrubber,
}

enum Route {
    Stdio { command: Vec<String>, env: BTreeMap<String, Secret> },
    Http { client: reqwest::Client, endpoint: Box<Endpoint>, memory: MemoryBudget },
}

pub struct Session {
    pub service: RunningService<RoleClient, ClientConfig>,
    pub signals: Arc<Signals>,
}

impl Connector {
    pub fn new(
        name: &str,
        config: &McpServer,
        client: &reqwest::Client,
        result_bytes: usize,
        memory: &MemoryBudget,
    ) -> anyhow::Result<Self> {
        let (scrubber, route) = match &config.transport {
            McpTransport::Stdio { command, env } => {
                let keys = env.values().map(Secret::expose).filter(|value| value.len() >= SHORTEST_KEY);
                (Scrubber::default().with(keys), Route::Stdio { command: command.clone(), env: env.clone() })
            }
            McpTransport::Http { url, headers } => {
                let endpoint = Box::new(Endpoint::new(url, headers, config.access.signing_secret.as_ref())?);
                (
                    endpoint.scrubber.clone(),
                    Route::Http { client: client.clone(), endpoint, memory: memory.clone() },
                )
            }
        };
        // A message must be parsed before its result can be cut. It may hold the result twice, and escaped.
        let max_message_bytes = result_bytes.saturating_mul(4).max(DEFAULT_MAX_LINE_LENGTH);
        Ok(Self {
            name: name.to_owned(),
            config: config.clone(),
            result_bytes,
            route,
            max_message_bytes,
            scrubber,
        })
    }

    /// Leaves the server's process, if it has one, in `process`, also when this fails or is dropped.
    pub async fn connect(
        &self,
        process: &mut Option<Process>,
        token: Option<&Token>,
    ) -> Result<Session, Fault> {
        // The newest revision comes first, since only there can a server's question wait for its answer as a pause.
        let preferred_versions = vec![ProtocolVersion::LATEST];
        let newest = match self.route {
            Route::Stdio { .. } => ClientLifecycleMode::Auto { preferred_versions, legacy_version: None },
            Route::Http { .. } => ClientLifecycleMode::Discover { preferred_versions },
        };
        match self.open(newest, process, token).await {
            // Older servers refuse `server/discover` in many ways, and some exit.
            Err(fault) if !fault.is_about_token() => {
                self.open(ClientLifecycleMode::Initialize, process, token).await
            }
            first => first,
        }
    }

    async fn open(
        &self,
        mode: ClientLifecycleMode,
        process: &mut Option<Process>,
        token: Option<&Token>,
    ) -> Result<Session, Fault> {
        match &self.route {
            Route::Stdio { command, env } => {
                let (spawned, stdout, stdin) = Process::spawn(&self.name, command, env, &self.scrubber)
                    .map_err(|error| Fault::lost(format!("{error:#}")))?;
                let process = process.insert(spawned);
                let secrets = Scrubber::for_results(None, env.iter());
                let stdout = process::repaired(stdout, self.max_message_bytes, secrets);
                let transport =
                    AsyncRwTransport::new_client(stdout, stdin).with_max_line_length(self.max_message_bytes);
                tokio::select! {
                    session = handshake(transport, mode) => session,
                    () = process.exited() => Err(Fault::closed()),
                }
            }
            Route::Http { client, endpoint, memory } => {
                handshake(remote::transport(client, endpoint, token, self.max_message_bytes, memory), mode)
                    .await
            }
        }
    }
}

async fn handshake(
    transport: impl Transport<RoleClient> + 'static,
    mode: ClientLifecycleMode,
) -> Result<Session, Fault> {
    let us = Implementation::new("runwire", env!("CARGO_PKG_VERSION"));
    let mut capabilities = ClientCapabilities::default();
    capabilities.elicitation =
        Some(ElicitationCapability::new().with_form(Default::default()).with_url(Default::default()));
    let config =
        ClientConfig::new(capabilities, us).with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE);
    let signals = Arc::<Signals>::default();
    let service = serve_client_with_lifecycle(config, Tap::new(transport, signals.clone()), mode).await?;
    // Listing the tools is also how we learn that a server is still there.
    service.set_response_cache_config(ClientCacheConfig::disabled()).await;
    let session = Session { service, signals };
    let tools = session.service.peer_info().and_then(|info| info.capabilities.tools.clone());
    if session.is_stateless() && tools.is_some_and(|tools| tools.list_changed == Some(true)) {
        let changes = subscribe(session.service.peer().clone());
        tokio::spawn(session.signals.closed.clone().run_until_cancelled_owned(changes));
    }
    Ok(session)
}

/// Since 2026-07-28, a server announces changes only to a client that has asked. The tap reads them.
async fn subscribe(server: Peer<RoleClient>) {
    let filter = SubscriptionFilter::builder().tools_list_changed().build();
    if let Ok(mut changes) = server.listen(filter).await {
        while let Ok(Some(_)) = changes.next().await {}
    }
}

impl Session {
    /// Whether it speaks 2026-07-28 or later.
    pub fn is_stateless(&self) -> bool {
        self.service
            .peer_info()
            .is_some_and(|info| info.protocol_version > ProtocolVersion::LATEST_WITH_INITIALIZE)
    }

    /// Returns each tool once. A server's last page may have an empty cursor, or one that leads back to an earlier page.
    pub async fn list_tools(&self) -> Result<Vec<Tool>, Fault> {
        let mut tools = Vec::new();
        let mut names = HashSet::new();
        let mut cursors = HashSet::new();
        let mut cursor = None;
        for _ in 0..MAX_PAGES {
            let page =
                self.service.list_tools(Some(PaginatedRequestParams::default().with_cursor(cursor))).await?;
            let new: Vec<Tool> = page.tools.into_iter().filter(|tool| !names.contains(&tool.name)).collect();
            names.extend(new.iter().map(|tool| tool.name.clone()));
            tools.extend(new);
            cursor = page.next_cursor.filter(|next| !next.is_empty() && cursors.insert(next.clone()));
            if cursor.is_none() {
                return Ok(tools);
            }
        }
        Err(Fault::lost(format!("its list of tools has more than {MAX_PAGES} pages")))
    }

    /// Ends the session now, and waits briefly for the server to be told.
    pub async fn close(&self) {
        self.service.cancellation_token().cancel();
        let _ = tokio::time::timeout(CLOSE_WAIT, self.signals.closed.cancelled()).await;
    }
}
