//! Keeps a server running, and its list of tools current.

use std::{convert::Infallible, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::{Outage, SharedServer, State, Status, runner::SharedTool};
use crate::tool::{
    Listing,
    mcp::{
        catalog,
        fault::Fault,
        process::{Exit, Process},
        session::Session,
    },
};

/// The least time that a server gets to start or to list its tools. `npx -y` may have to download it.
const MIN_TIMEOUT: Duration = Duration::from_secs(60);
/// Without this pause, a server that announces a change at each listing would be listed in a tight loop.
const RELIST_SPACING: Duration = Duration::from_millis(100);
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(30);

impl SharedServer {
    pub async fn supervise(self: Arc<Self>, stop: CancellationToken) {
        let mut backoff = FIRST_BACKOFF;
        loop {
            let started = Instant::now();
            let mut process = None;
            let Some(Err(fault)) = stop.run_until_cancelled(self.serve(&mut process)).await else {
                return self.shut_down(process).await;
            };
            let was_up = self.is_up();
            self.go_down(fault, process).await;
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
        let session = Arc::new(self.with_timeout(self.connector.connect(process, None)).await?);
        let process_failed = async {
            let Some(process) = process else { return std::future::pending().await };
            let hung = session.signals.liveness.hung(&session.service);
            tokio::select! {
                () = process.exited() => Fault::closed(),
                () = hung => Fault::lost("it has stopped answering"),
            }
        };
        tokio::select! {
            fault = self.follow_tools(&session) => fault,
            () = session.signals.closed.cancelled() => Err(Fault::closed()),
            fault = process_failed => Err(fault),
        }
    }

    async fn follow_tools(self: &Arc<Self>, session: &Arc<Session>) -> Result<Infallible, Fault> {
        let mut known = None;
        loop {
            let offered = self.with_timeout(session.list_tools()).await?;
            if known.as_ref() != Some(&offered) {
                let listing =
                    catalog::build(&self.connector, session, &offered, |name| match &self.per_owner {
                        Some(per_owner) => per_owner.runner(name),
                        None => Arc::new(SharedTool { server: self.clone(), name: name.into() }),
                    });
                tracing::info!(
                    server = self.connector.name,
                    tools = listing.tools.len(),
                    "MCP server listed its tools"
                );
                for warning in &listing.warnings {
                    tracing::warn!(warning, "MCP server's tools need attention");
                }
                self.state.send_replace(State { status: Status::Up(session.clone()), listing });
                known = Some(offered);
            }
            sleep(RELIST_SPACING).await;
            let _ = timeout(catalog::MAX_AGE, session.signals.stale.notified()).await;
        }
    }

    /// A step gets at least as long as a call, because a server may answer one request at a time.
    async fn with_timeout<T>(
        &self,
        step: impl Future<Output = Result<T, impl Into<Fault>>>,
    ) -> Result<T, Fault> {
        let limit = self.connector.config.timeout.max(MIN_TIMEOUT);
        match timeout(limit, step).await {
            Ok(outcome) => outcome.map_err(Into::into),
            Err(_) => Err(Fault::lost(format!("no answer within {} s", limit.as_secs()))),
        }
    }

    fn is_up(&self) -> bool {
        matches!(self.state.borrow().status, Status::Up(_))
    }

    /// A remote session stays open for the calls that still use it.
    async fn go_down(&self, fault: Fault, process: Option<Process>) {
        let was_up = self.is_up();
        let down = if was_up { Status::Restarting } else { Status::Down };
        let mut cause = self.connector.scrubber.hide(&fault.cause);
        if was_up {
            self.set_status(down(Outage { cause: cause.clone(), stderr: Vec::new() }));
        }
        let Exit { status, stderr } = match process {
            Some(process) => process.stop().await,
            None => Exit::default(),
        };
        if let Some(status) = status {
            cause = format!("{cause} ({status})");
        }
        tracing::warn!(server = self.connector.name, cause, "MCP server is down, and will be tried again");
        self.set_status(down(Outage { cause, stderr }));
    }

    async fn shut_down(&self, process: Option<Process>) {
        let outage = Outage { cause: "this node is stopping".into(), stderr: Vec::new() };
        // The listing goes too, because its tools point back here.
        let last =
            self.state.send_replace(State { status: Status::Down(outage), listing: Listing::default() });
        if let Status::Up(session) = last.status {
            session.close().await;
        }
        if let Some(process) = process {
            process.stop().await;
        }
    }

    fn set_status(&self, status: Status) {
        self.state.send_modify(|state| state.status = status);
    }
}
