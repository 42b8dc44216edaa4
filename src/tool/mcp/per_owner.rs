//! A server that each owner has a session with: because it has a `credential`, or because it is not `shared`.

use std::{ptr, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use super::{
    catalog,
    session::{Connector, Session},
    sessions::{OwnSession, Sessions, User},
};
use crate::{
    domain::{Owner, ToolErrorCode},
    tool::{
        CallResult, Invocation, Listing, Runner, ToolFailure,
        credential::{CredentialSource, Token},
    },
};

const SWEEP_INTERVAL: Duration = Duration::from_secs(10);
/// How long a run waits for a server rather than go without its tools.
const LIST_WAIT: Duration = Duration::from_secs(20);

pub struct PerOwnerServer {
    connector: Arc<Connector>,
    credential: Option<CredentialSource>,
    sessions: Sessions,
}

impl PerOwnerServer {
    pub(in crate::tool) fn new(connector: Arc<Connector>, credential: Option<CredentialSource>) -> Self {
        Self { sessions: Sessions::new(connector.config.max_sessions), connector, credential }
    }

    pub fn has_session(&self, user: &User) -> bool {
        self.sessions.has(user)
    }

    pub fn close_sessions_of(&self, owner: &Owner) {
        self.sessions.forget_all_of(owner);
    }

    /// `name` is the server's own name for the tool.
    pub(super) fn runner(self: &Arc<Self>, name: &str) -> Arc<dyn Runner> {
        Arc::new(PerOwnerTool { server: self.clone(), name: name.into() })
    }

    pub async fn list(self: &Arc<Self>, user: &User) -> Listing {
        let listing = self.with_token(user, |token| self.list_with(user, token));
        let warning = match timeout(LIST_WAIT, listing).await {
            Ok(Ok(listing)) => return listing,
            Ok(Err(failure)) if failure.code == ToolErrorCode::CredentialRequired => {
                return catalog::locked(&self.connector.name, failure);
            }
            Ok(Err(failure)) => {
                failure.warning.unwrap_or_else(|| self.connector.down_because(&failure.message))
            }
            Err(_) => {
                self.sessions.forget(user, |_| true);
                self.connector.down_because(&format!("no answer within {} s", LIST_WAIT.as_secs()))
            }
        };
        Listing { warnings: vec![warning], ..Listing::default() }
    }

    async fn with_token<T, F>(
        &self,
        (owner, _): &User,
        attempt: impl Fn(Option<Token>) -> F,
    ) -> Result<T, ToolFailure>
    where
        F: Future<Output = Result<T, ToolFailure>>,
    {
        match &self.credential {
            Some(credential) => credential.with_token(owner, |token| attempt(Some(token))).await,
            None => attempt(None).await,
        }
    }

    async fn list_with(self: &Arc<Self>, user: &User, token: Option<Token>) -> Result<Listing, ToolFailure> {
        let own = self.sessions.of(user, token).await;
        let session = self.connect(&own).await?;
        let mut known = own.listing.lock().await;
        let is_stale = session.signals.stale.notified().now_or_never().is_some();
        known.take_if(|(_, listed_at)| is_stale || listed_at.elapsed() > catalog::MAX_AGE);
        if let Some((listing, _)) = &*known {
            return Ok(listing.clone());
        }
        let offered = session.list_tools().await.map_err(|error| {
            self.sessions.forget(user, |current| ptr::eq(current, &*own));
            self.connector.failure(error)
        })?;
        let listing = catalog::build(&self.connector, session, &offered, |name| self.runner(name));
        *known = Some((listing.clone(), Instant::now()));
        Ok(listing)
    }

    async fn call_with(
        self: &Arc<Self>,
        tool: &str,
        invocation: &Invocation,
        user: &User,
        token: Option<Token>,
        deadline: Instant,
    ) -> CallResult {
        let own = self.sessions.of(user, token.clone()).await;
        let session = self.connect(&own).await?;
        // A tool's schema says which arguments go in headers too, and rmcp knows only what its own session has listed.
        if session.is_stateless() && own.listing.lock().await.is_none() {
            self.list_with(user, token).await?;
        }
        let call = session.signals.liveness.watch(deadline, self.connector.call(session, tool, invocation));
        let result = call.await.ok_or_else(|| ToolFailure::timeout(self.connector.config.timeout))?;
        if result.as_ref().is_err_and(|failure| failure.warning.is_some()) {
            self.sessions.forget(user, |current| ptr::eq(current, &*own));
        }
        result
    }

    async fn connect<'a>(&self, own: &'a OwnSession) -> Result<&'a Session, ToolFailure> {
        own.connect(&self.connector).await.map_err(|fault| self.connector.failure(fault.before_call()))
    }

    /// Closes the sessions that are idle, and those whose token was replaced or deleted through any node.
    pub async fn supervise(self: Arc<Self>, stop: CancellationToken) {
        while stop.run_until_cancelled(self.sweep()).await.is_some() {}
        self.sessions.close().await;
    }

    async fn sweep(&self) {
        sleep(SWEEP_INTERVAL).await;
        for (user, token) in self.sessions.sweep() {
            if let Some(credential) = &self.credential
                && credential.is_gone(&user.0, &token).await
            {
                self.sessions.forget(&user, |own| own.token.as_ref() == Some(&token));
            }
        }
    }
}

/// This tool finds its session anew for each call, since a run may outlast a token.
#[derive(Clone)]
struct PerOwnerTool {
    server: Arc<PerOwnerServer>,
    name: String,
}

impl Runner for PerOwnerTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult> {
        let Self { server, name } = self.clone();
        async move {
            let limit = server.connector.config.timeout;
            let deadline = Instant::now() + limit;
            let user = (invocation.owner.clone(), invocation.person.clone());
            let attempt = |token| server.call_with(&name, &invocation, &user, token, deadline);
            let call = server.with_token(&user, attempt);
            timeout_at(deadline, call).await.map_err(|_| ToolFailure::timeout(limit))?
        }
        .boxed()
    }
}
