//! Keeps a configured server running, and knows its tools.

use std::{convert::Infallible, sync::Arc, time::Duration};

use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_util::sync::CancellationToken;

use super::{
    catalog,
    process::{Exit, Process},
    session::{Connector, Fault, Session},
};
use crate::{config::McpServer, tool::Listing};

/// The least time that a server gets to start or to list its tools. `npx -y` may have to download it.
const MIN_PATIENCE: Duration = Duration::from_secs(60);
/// For this long after our own start, runs wait for a server rather than go without its tools.
const FIRST_START_WAIT: Duration = Duration::from_secs(20);
/// Finds a remote server that is gone, and changes that a server has no way to announce.
const RELIST_INTERVAL: Duration = Duration::from_secs(30);
/// Keeps a server that announces a change at each listing from spinning.
const RELIST_SPACING: Duration = Duration::from_millis(100);
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(30);
const CLOSE_WAIT: Duration = Duration::from_millis(500);

pub struct Server {
    pub(super) name: String,
    pub(super) config: McpServer,
    pub(super) connector: Connector,
    pub(super) result_bytes: usize,
    created: Instant,
    state: watch::Sender<State>,
}

#[derive(Default)]
struct State {
    link: Link,
    /// Kept through an outage, so that a restart takes no tools from a run.
    listing: Listing,
}

#[derive(Default)]
enum Link {
    #[default]
    Starting,
    Up(Arc<Session>),
    /// It was up a moment ago, so calls wait for the next start.
    Restarting(Outage),
    /// The last start failed.
    Down(Outage),
}

struct Outage {
    cause: String,
    /// For the operator, not for a run's events.
    stderr: Vec<String>,
}

impl Server {
    pub fn new(
        name: &str,
        config: &McpServer,
        client: &reqwest::Client,
        result_bytes: usize,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            config: config.clone(),
            connector: Connector::new(name, &config.transport, client, result_bytes)?,
            result_bytes,
            created: Instant::now(),
            state: watch::Sender::default(),
        })
    }

    pub async fn list(&self) -> Listing {
        let _ = timeout_at(self.created + FIRST_START_WAIT, self.first_start()).await;
        let state = self.state.borrow();
        let mut listing = state.listing.clone();
        listing.warnings.extend(match &state.link {
            Link::Up(_) => None,
            Link::Starting => Some(format!("the MCP server `{}` is still starting", self.name)),
            Link::Restarting(outage) | Link::Down(outage) => Some(self.down_because(&outage.cause)),
        });
        listing
    }

    /// The number of tools, or what is wrong.
    pub async fn check(&self) -> Result<usize, String> {
        self.first_start().await;
        let state = self.state.borrow();
        match &state.link {
            Link::Restarting(outage) | Link::Down(outage) => {
                Err(outage.stderr.iter().fold(outage.cause.clone(), |text, line| text + "\n    " + line))
            }
            _ if state.listing.warnings.is_empty() => Ok(state.listing.tools.len()),
            _ => Err(state.listing.warnings.join("; ")),
        }
    }

    async fn first_start(&self) {
        let _ = self.state.subscribe().wait_for(|state| !matches!(state.link, Link::Starting)).await;
    }

    /// Waits out a restart.
    pub(super) async fn session(&self) -> Result<Arc<Session>, Fault> {
        let mut states = self.state.subscribe();
        loop {
            match &states.borrow_and_update().link {
                Link::Up(session) if !session.signals.closed.is_cancelled() => return Ok(session.clone()),
                Link::Down(outage) => return Err(Fault::unreached(&outage.cause)),
                _ => {}
            }
            let _ = states.changed().await;
        }
    }

    pub(super) fn down_because(&self, cause: &str) -> String {
        format!("the MCP server `{}` is down, and will be tried again: {cause}", self.name)
    }

    pub async fn supervise(self: Arc<Self>, stop: CancellationToken) {
        let mut backoff = FIRST_BACKOFF;
        loop {
            let started = Instant::now();
            let mut process = None;
            let Some(Err(fault)) = stop.run_until_cancelled(self.serve(&mut process)).await else {
                return self.shut_down(process).await;
            };
            let was_up = self.go_down(fault, process).await;
            if was_up && started.elapsed() > MAX_BACKOFF {
                backoff = FIRST_BACKOFF;
            }
            if stop.run_until_cancelled(sleep(backoff)).await.is_none() {
                return self.shut_down(None).await;
            }
            backoff = MAX_BACKOFF.min(backoff * 2);
        }
    }

    /// Connects, and keeps the list of tools current until something breaks.
    async fn serve(self: &Arc<Self>, process: &mut Option<Process>) -> Result<Infallible, Fault> {
        let session = Arc::new(self.patiently(self.connector.connect(process)).await?);
        let exited = async {
            match process {
                Some(process) => process.exited().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            fault = self.follow_tools(&session) => fault,
            () = session.signals.closed.cancelled() => Err(Fault::closed()),
            () = exited => Err(Fault::closed()),
        }
    }

    async fn follow_tools(self: &Arc<Self>, session: &Arc<Session>) -> Result<Infallible, Fault> {
        let mut known = None;
        loop {
            let offered = self.patiently(session.service.list_all_tools()).await?;
            if known.as_ref() != Some(&offered) {
                let listing = catalog::build(self, &offered);
                tracing::info!(
                    server = self.name,
                    tools = listing.tools.len(),
                    "MCP server listed its tools"
                );
                for warning in &listing.warnings {
                    tracing::warn!(warning, "MCP server's tools need attention");
                }
                self.state.send_replace(State { link: Link::Up(session.clone()), listing });
                known = Some(offered);
            }
            sleep(RELIST_SPACING).await;
            let _ = timeout(RELIST_INTERVAL, session.signals.stale.notified()).await;
        }
    }

    /// No less than a call may take, because a server may answer one request at a time.
    async fn patiently<T>(
        &self,
        step: impl Future<Output = Result<T, impl Into<Fault>>>,
    ) -> Result<T, Fault> {
        let patience = self.config.timeout.max(MIN_PATIENCE);
        match timeout(patience, step).await {
            Ok(outcome) => outcome.map_err(Into::into),
            Err(_) => Err(Fault::lost(format!("no answer within {} s", patience.as_secs()))),
        }
    }

    /// Returns whether the server had been up. A remote session stays open for the calls that still use it.
    async fn go_down(&self, fault: Fault, process: Option<Process>) -> bool {
        let was_up = matches!(self.state.borrow().link, Link::Up(_));
        let link = if was_up { Link::Restarting } else { Link::Down };
        let mut cause = self.connector.scrubber.hide(&fault.cause);
        if was_up {
            self.set_link(link(Outage { cause: cause.clone(), stderr: Vec::new() }));
        }
        let Exit { status, stderr } = match process {
            Some(process) => process.stop().await,
            None => Exit::default(),
        };
        if let Some(status) = status {
            cause = format!("{cause} ({status})");
        }
        tracing::warn!(server = self.name, cause, "MCP server is down, and will be tried again");
        self.set_link(link(Outage { cause, stderr }));
        was_up
    }

    async fn shut_down(&self, process: Option<Process>) {
        let outage = Outage { cause: "this node is stopping".into(), stderr: Vec::new() };
        // The listing goes too, because its tools point back here.
        let last = self.state.send_replace(State { link: Link::Down(outage), listing: Listing::default() });
        if let Link::Up(session) = last.link {
            session.service.cancellation_token().cancel();
            let _ = timeout(CLOSE_WAIT, session.signals.closed.cancelled()).await;
        }
        if let Some(process) = process {
            process.stop().await;
        }
    }

    fn set_link(&self, link: Link) {
        self.state.send_modify(|state| state.link = link);
    }
}
