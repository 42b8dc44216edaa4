//! The node's own session with a server. It lists the tools, and takes the calls if all owners share the server.

mod runner;
mod supervisor;

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

use super::{
    PerOwnerServer,
    fault::Fault,
    session::{Connector, Session},
};
use crate::tool::Listing;

/// For this long after our own start, runs wait for a server rather than go without its tools.
const FIRST_START_WAIT: Duration = Duration::from_secs(20);

pub struct SharedServer {
    connector: Arc<Connector>,
    /// This takes the calls, unless all owners share the server.
    per_owner: Option<Arc<PerOwnerServer>>,
    created: Instant,
    state: watch::Sender<State>,
}

#[derive(Default)]
struct State {
    pub status: Status,
    /// This is kept through an outage, so that a restart takes no tools from a run.
    pub listing: Listing,
}

#[derive(Default)]
enum Status {
    #[default]
    Starting,
    Up(Arc<Session>),
    /// It was up a moment ago, so calls wait for the next start.
    Restarting(Outage),
    /// The last start failed.
    Down(Outage),
}

struct Outage {
    pub cause: String,
    /// Only the operator sees these lines. They stay out of a run's events.
    pub stderr: Vec<String>,
}

impl SharedServer {
    pub fn new(connector: Arc<Connector>, per_owner: Option<Arc<PerOwnerServer>>) -> Self {
        Self { connector, per_owner, created: Instant::now(), state: watch::Sender::default() }
    }

    pub async fn list(&self) -> Listing {
        let _ = timeout_at(self.created + FIRST_START_WAIT, self.first_start()).await;
        let state = self.state.borrow();
        let mut listing = state.listing.clone();
        listing.warnings.extend(match &state.status {
            Status::Up(_) => None,
            Status::Starting => Some(format!("the MCP server `{}` is still starting", self.connector.name)),
            Status::Restarting(outage) | Status::Down(outage) => {
                Some(self.connector.down_because(&outage.cause))
            }
        });
        listing
    }

    /// The number of tools, or what is wrong.
    pub async fn check(&self) -> Result<usize, String> {
        self.first_start().await;
        let state = self.state.borrow();
        match &state.status {
            Status::Restarting(outage) | Status::Down(outage) => {
                Err(outage.stderr.iter().fold(outage.cause.clone(), |text, line| text + "\n    " + line))
            }
            _ if state.listing.warnings.is_empty() => Ok(state.listing.tools.len()),
            _ => Err(state.listing.warnings.join("; ")),
        }
    }

    async fn first_start(&self) {
        let _ = self.state.subscribe().wait_for(|state| !matches!(state.status, Status::Starting)).await;
    }

    /// Waits out a restart.
    async fn session(&self) -> Result<Arc<Session>, Fault> {
        let mut states = self.state.subscribe();
        loop {
            match &states.borrow_and_update().status {
                Status::Up(session) if !session.signals.closed.is_cancelled() => return Ok(session.clone()),
                Status::Down(outage) => return Err(Fault::unreached(&outage.cause)),
                _ => {}
            }
            let _ = states.changed().await;
        }
    }
}
