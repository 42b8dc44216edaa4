//! Tells a server that has hung from one that is busy.

use std::time::Duration;

use parking_lot::Mutex;
use rmcp::{
    Peer, RoleClient,
    model::{ClientRequest, PingRequest},
};
use tokio::{
    sync::Notify,
    time::{Instant, sleep_until, timeout_at},
};

/// How long a server that has no call left to work on may take to answer a ping.
const PING_WAIT: Duration = Duration::from_secs(5);
/// A server may answer pings while whatever does its work is stuck.
const MAX_TIMEOUTS_IN_A_ROW: u32 = 3;

#[derive(Default)]
pub struct Liveness {
    timed_out: Notify,
    heard: Notify,
    calls: Mutex<CallHistory>,
}

#[derive(Default)]
struct CallHistory {
    last_deadline: Option<Instant>,
    /// The timeouts since the last call that ended in time. Calls that ran side by side count once.
    timeouts: u32,
    last_timeout: Option<Instant>,
}

impl Liveness {
    pub fn note_message(&self) {
        self.heard.notify_waiters();
    }

    /// Returns `None` if the call is not done by `deadline`.
    pub async fn watch<T>(&self, deadline: Instant, call: impl Future<Output = T>) -> Option<T> {
        let began = Instant::now();
        {
            let mut calls = self.calls.lock();
            calls.last_deadline = calls.last_deadline.max(Some(deadline));
        }
        let result = timeout_at(deadline, call).await.ok();
        let mut calls = self.calls.lock();
        if result.is_some() {
            calls.timeouts = 0;
        } else if calls.last_timeout.is_none_or(|last| last <= began) {
            calls.timeouts += 1;
            calls.last_timeout = Some(Instant::now());
            self.timed_out.notify_one();
        }
        result
    }

    /// Returns once the server has hung. The calls that are under way get their whole time first.
    pub async fn hung(&self, server: &Peer<RoleClient>) {
        let is_stuck = || self.calls.lock().timeouts >= MAX_TIMEOUTS_IN_A_ROW;
        loop {
            self.timed_out.notified().await;
            if is_stuck() {
                sleep_until(self.busy_until()).await;
            }
            if is_stuck() || !self.answers_ping(server).await {
                return;
            }
        }
    }

    /// Any message counts as an answer.
    async fn answers_ping(&self, server: &Peer<RoleClient>) -> bool {
        // A server that takes one request at a time gets to the ping only after the calls before it.
        let heard = timeout_at(self.busy_until() + PING_WAIT, self.heard.notified());
        let ping = server.send_request(ClientRequest::PingRequest(PingRequest::default()));
        tokio::select! {
            heard = heard => heard.is_ok(),
            Ok(_) = ping => true,
        }
    }

    /// When every call so far will have timed out, or now if that is later.
    fn busy_until(&self) -> Instant {
        let now = Instant::now();
        self.calls.lock().last_deadline.map_or(now, |last| last.max(now))
    }
}
