//! Keeps a credential, and fetches the next one once, however many calls want it.

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use parking_lot::Mutex;
use reqsign_core::{Error, Result};

use super::credential::Credential;

/// How long before its end a credential is replaced. One without an end is read again this often, since its
/// file may have changed.
const MARGIN: Duration = Duration::from_secs(5 * 60);
/// The pause after a failed renewal, while the old credential still works.
const RETRY_PAUSE: Duration = Duration::from_secs(10);
const FETCH_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Cache {
    held: Mutex<Option<Held>>,
    /// When the last fetch failed, and why. A fetch holds this lock throughout.
    failure: tokio::sync::Mutex<Option<(Instant, Error)>>,
}

struct Held {
    credential: Arc<Credential>,
    /// This is on the wall clock, which goes on while a machine sleeps.
    renew_at: SystemTime,
    /// Calls that began before the renewal still carry this credential.
    previous: Option<Arc<Credential>>,
}

impl Cache {
    /// `fetch` is awaited only if this call is the one to renew.
    pub async fn get(&self, fetch: impl Future<Output = Result<Credential>>) -> Result<Arc<Credential>> {
        let asked = Instant::now();
        let mut failure = match (self.failure.try_lock(), self.usable()) {
            (Ok(failure), _) => failure,
            (Err(_), Some(credential)) => return Ok(credential),
            (Err(_), None) => self.failure.lock().await,
        };
        if let Some(credential) = self.usable()
            && !self.is_due()
        {
            return Ok(credential);
        }
        if let Some((_, error)) = failure.as_ref().filter(|(failed, _)| *failed >= asked) {
            return Err(copy(error));
        }
        let late = |_| Err(Error::unexpected("no answer in time").set_retryable(true));
        match tokio::time::timeout(FETCH_TIMEOUT, fetch).await.unwrap_or_else(late) {
            Ok(credential) => Ok(self.keep(credential)),
            Err(error) => {
                *failure = Some((Instant::now(), copy(&error)));
                if let Some(held) = &mut *self.held.lock() {
                    held.renew_at = SystemTime::now() + RETRY_PAUSE;
                }
                self.usable().ok_or(error)
            }
        }
    }

    pub fn secrets(&self) -> Vec<String> {
        let held = self.held.lock();
        let credentials = held.iter().flat_map(|held| held.previous.iter().chain([&held.credential]));
        credentials.flat_map(|credential| credential.secrets()).collect()
    }

    fn usable(&self) -> Option<Arc<Credential>> {
        let credential = self.held.lock().as_ref()?.credential.clone();
        credential.expires().is_none_or(|end| SystemTime::now() < end).then_some(credential)
    }

    fn is_due(&self) -> bool {
        self.held.lock().as_ref().is_none_or(|held| held.renew_at <= SystemTime::now())
    }

    fn keep(&self, credential: Credential) -> Arc<Credential> {
        let credential = Arc::new(credential);
        let now = SystemTime::now();
        let renew_at = credential.expires().map_or(now + MARGIN, |end| {
            // A short life gets a shorter margin, or every call would fetch a new credential.
            let life = end.duration_since(now).unwrap_or_default();
            end - MARGIN.min(life / 2)
        });
        let mut held = self.held.lock();
        let previous = held.take().map(|held| held.credential);
        *held = Some(Held { credential: credential.clone(), renew_at, previous });
        credential
    }
}

fn copy(error: &Error) -> Error {
    Error::new(error.kind(), error.to_string()).set_retryable(error.is_retryable())
}
