//! A server's sessions, one for each user, so that none finds what another has left. They open when they are needed.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::{
    sync::{Mutex as AsyncMutex, OnceCell},
    time::{Instant, sleep},
};

use super::{
    fault::Fault,
    process::Process,
    session::{Connector, Session},
};
use crate::{
    domain::Owner,
    tool::{Listing, credential::Token},
};

const MAX_IDLE: Duration = Duration::from_secs(30 * 60);
const ROOM_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// An owner, and one of the people that it serves if its run has named any.
pub type User = (Owner, Option<String>);

pub struct Sessions {
    limit: usize,
    /// Each session has the time of its last use. It closes once it has left this map and its calls have ended.
    open: Mutex<HashMap<User, (Arc<OwnSession>, Instant)>>,
}

#[derive(Default)]
pub struct OwnSession {
    pub token: Option<Token>,
    /// Runs that arrive together share one handshake, and one listing.
    session: OnceCell<Session>,
    pub listing: AsyncMutex<Option<(Listing, Instant)>>,
}

impl Sessions {
    pub fn new(limit: usize) -> Self {
        Self { limit, open: Mutex::default() }
    }

    pub fn has(&self, user: &User) -> bool {
        self.open.lock().get(user).is_some_and(|(own, _)| !own.is_closed())
    }

    /// At the limit, the idle session that was used longest ago makes room. If all are in use, this waits.
    pub async fn of(&self, user: &User, token: Option<Token>) -> Arc<OwnSession> {
        loop {
            match self.try_of(user, &token) {
                Some(own) => return own,
                None => sleep(ROOM_POLL_INTERVAL).await,
            }
        }
    }

    fn try_of(&self, user: &User, token: &Option<Token>) -> Option<Arc<OwnSession>> {
        let mut open = self.open.lock();
        let known =
            open.remove(user).map(|(own, _)| own).filter(|own| own.token == *token && !own.is_closed());
        if open.len() >= self.limit {
            let idle = open.iter().filter(|(_, (own, _))| Arc::strong_count(own) == 1);
            let oldest = idle.min_by_key(|(_, (_, used))| used)?.0.clone();
            open.remove(&oldest);
        }
        let own =
            known.unwrap_or_else(|| Arc::new(OwnSession { token: token.clone(), ..OwnSession::default() }));
        open.insert(user.clone(), (own.clone(), Instant::now()));
        Some(own)
    }

    /// Closes the user's session, if it is the one that is meant.
    pub fn forget(&self, user: &User, is_meant: impl Fn(&OwnSession) -> bool) {
        let mut open = self.open.lock();
        if open.get(user).is_some_and(|(own, _)| is_meant(own)) {
            open.remove(user);
        }
    }

    /// `owner` may be a whole tenant.
    pub fn forget_all_of(&self, owner: &Owner) {
        self.open.lock().retain(|(other, _), _| !owner.covers(other));
    }

    /// Closes the sessions that are idle, and returns the tokens of the others.
    pub fn sweep(&self) -> Vec<(User, Token)> {
        let mut open = self.open.lock();
        open.retain(|_, (own, used)| used.elapsed() < MAX_IDLE || Arc::strong_count(own) > 1);
        open.iter().filter_map(|(user, (own, _))| Some((user.clone(), own.token.clone()?))).collect()
    }

    pub async fn close(&self) {
        let open = std::mem::take(&mut *self.open.lock());
        let sessions: Vec<&Session> = open.values().filter_map(|(own, _)| own.session.get()).collect();
        join_all(sessions.into_iter().map(Session::close)).await;
    }
}

impl OwnSession {
    pub async fn connect(&self, connector: &Connector) -> Result<&Session, Fault> {
        let connect = || async {
            let mut process = None;
            let session = connector.connect(&mut process, self.token.as_ref()).await?;
            if let Some(process) = process {
                tokio::spawn(end_together(process, &session));
            }
            Ok(session)
        };
        self.session.get_or_try_init(connect).await
    }

    fn is_closed(&self) -> bool {
        self.session.get().is_some_and(|session| session.signals.closed.is_cancelled())
    }
}

/// Stops the process when its session closes, and closes the session when its process ends or hangs.
fn end_together(mut process: Process, session: &Session) -> impl Future<Output = ()> + use<> {
    let signals = session.signals.clone();
    let server = session.service.peer().clone();
    async move {
        tokio::select! {
            () = process.exited() => {}
            () = signals.liveness.hung(&server) => {}
            () = signals.closed.cancelled() => {}
        }
        signals.closed.cancel();
        process.stop().await;
    }
}
