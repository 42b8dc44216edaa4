//! A server with a `credential`: each owner has a session and a list of tools, opened when they are needed.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::{
    FutureExt,
    future::{BoxFuture, join_all},
};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::{
    catalog,
    session::{Connector, Session},
};
use crate::{
    domain::{Owner, ToolErrorCode},
    tool::{
        CallResult, Invocation, Listing, Runner, ToolFailure,
        credential::{Credential, Token},
    },
};

/// For each server on each node. The least recently used makes room.
const MAX_SESSIONS: usize = 256;
const MAX_IDLE: Duration = Duration::from_secs(300);
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);
/// How long a run waits for a server rather than go without its tools.
const LIST_WAIT: Duration = Duration::from_secs(20);

pub struct PerOwnerServer {
    connector: Connector,
    credential: Credential,
    /// With the time of the last use. A session closes once it has left this map and its calls have ended.
    sessions: Mutex<HashMap<Owner, (Arc<OwnerSession>, Instant)>>,
}

struct OwnerSession {
    token: Token,
    /// Runs that arrive together share one handshake, and one listing.
    session: tokio::sync::OnceCell<Session>,
    listing: tokio::sync::Mutex<Option<(Listing, Instant)>>,
}

impl PerOwnerServer {
    pub(in crate::tool) fn new(connector: Connector, credential: Credential) -> Self {
        Self { connector, credential, sessions: Mutex::default() }
    }

    pub async fn list(self: &Arc<Self>, owner: &Owner) -> Listing {
        let listing = self.credential.with_token(owner, |token| self.list_with(owner, token));
        let warning = match timeout(LIST_WAIT, listing).await {
            Ok(Ok(listing)) => return listing,
            Ok(Err(failure)) if failure.code == ToolErrorCode::CredentialRequired => {
                return catalog::locked(&self.connector.name, failure.message);
            }
            Ok(Err(failure)) => {
                failure.warning.unwrap_or_else(|| self.connector.down_because(&failure.message))
            }
            Err(_) => {
                self.sessions.lock().remove(owner);
                self.connector.down_because(&format!("no answer within {} s", LIST_WAIT.as_secs()))
            }
        };
        Listing { tools: Vec::new(), warnings: vec![warning] }
    }

    async fn list_with(self: &Arc<Self>, owner: &Owner, token: Token) -> Result<Listing, ToolFailure> {
        let own = self.session_of(owner, token);
        let session = self.connect(&own).await?;
        let mut known = own.listing.lock().await;
        let is_stale = session.signals.stale.notified().now_or_never().is_some();
        known.take_if(|(_, listed_at)| is_stale || listed_at.elapsed() > catalog::MAX_AGE);
        if let Some((listing, _)) = &*known {
            return Ok(listing.clone());
        }
        let offered = session.service.list_all_tools().await.map_err(|error| {
            self.forget(owner, &own);
            self.connector.failure(error.into())
        })?;
        let listing = catalog::build(&self.connector.name, &self.connector.config, &offered, |name| {
            Arc::new(PerOwnerTool { server: self.clone(), name: name.into() })
        });
        *known = Some((listing.clone(), Instant::now()));
        Ok(listing)
    }

    async fn call_with(&self, tool: &str, invocation: &Invocation, token: Token) -> CallResult {
        let own = self.session_of(&invocation.owner, token);
        let result = self.connector.call(self.connect(&own).await?, tool, invocation).await;
        if result.as_ref().is_err_and(|failure| failure.warning.is_some()) {
            self.forget(&invocation.owner, &own);
        }
        result
    }

    async fn connect<'a>(&self, own: &'a OwnerSession) -> Result<&'a Session, ToolFailure> {
        let connect = || async { self.connector.connect(&mut None, Some(&own.token)).await };
        own.session
            .get_or_try_init(connect)
            .await
            .map_err(|fault| self.connector.failure(fault.before_call()))
    }

    fn session_of(&self, owner: &Owner, token: Token) -> Arc<OwnerSession> {
        let mut sessions = self.sessions.lock();
        let known = sessions.remove(owner).map(|(own, _)| own).filter(|own| {
            own.token == token
                && own.session.get().is_none_or(|session| !session.signals.closed.is_cancelled())
        });
        if sessions.len() >= MAX_SESSIONS
            && let Some(oldest) =
                sessions.iter().min_by_key(|(_, (_, used))| used).map(|(key, _)| key.clone())
        {
            sessions.remove(&oldest);
        }
        let own = known.unwrap_or_else(|| {
            Arc::new(OwnerSession { token, session: Default::default(), listing: Default::default() })
        });
        sessions.insert(owner.clone(), (own.clone(), Instant::now()));
        own
    }

    /// Leaves a newer session of the owner alone.
    fn forget(&self, owner: &Owner, own: &Arc<OwnerSession>) {
        let mut sessions = self.sessions.lock();
        if sessions.get(owner).is_some_and(|(current, _)| Arc::ptr_eq(current, own)) {
            sessions.remove(owner);
        }
    }

    /// Closes the sessions that are idle, and those whose token was replaced or deleted through any node.
    pub async fn supervise(self: Arc<Self>, stop: CancellationToken) {
        while stop.run_until_cancelled(self.sweep()).await.is_some() {}
        let sessions = std::mem::take(&mut *self.sessions.lock());
        let open: Vec<&Session> = sessions.values().filter_map(|(own, _)| own.session.get()).collect();
        join_all(open.into_iter().map(Session::close)).await;
    }

    async fn sweep(&self) {
        sleep(SWEEP_INTERVAL).await;
        self.sessions.lock().retain(|_, (_, used)| used.elapsed() < MAX_IDLE);
        let sessions = self.sessions.lock().clone();
        for (owner, (own, _)) in sessions {
            if self.credential.is_gone(&owner, &own.token).await {
                self.forget(&owner, &own);
            }
        }
    }
}

/// Finds its session anew for each call, since a run may outlast a token.
#[derive(Clone)]
struct PerOwnerTool {
    server: Arc<PerOwnerServer>,
    /// The server's own name for the tool.
    name: String,
}

impl Runner for PerOwnerTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult> {
        let Self { server, name } = self.clone();
        async move {
            let limit = server.connector.config.timeout;
            let attempt = |token| server.call_with(&name, &invocation, token);
            let call = server.credential.with_token(&invocation.owner, attempt);
            timeout(limit, call).await.map_err(|_| ToolFailure::timeout(limit))?
        }
        .boxed()
    }
}
