//! Failovers to a synchronous standby. The primary dies with commits that the standby lacks, and no client may have
//! seen those. The verdict finds any that did, since it compares what each client read with the log.

use std::cell::{Cell, RefCell};

use tokio::time::sleep;

use super::{Round, programs, user::RETRY_DELAY};
use crate::support::*;

pub const CHECKS: &[&str] = &["runs that were read across a failover"];

#[derive(Default)]
pub struct Failovers {
    /// There is none during a failover, and until the next has been built.
    standby: RefCell<Option<Standby>>,
    is_under_way: Cell<bool>,
    pub done: Cell<u64>,
}

impl Failovers {
    pub fn has_standby(&self) -> bool {
        self.standby.borrow().is_some()
    }
}

/// Builds a standby whenever there is none, until the round is over. The other faults go on meanwhile.
pub async fn keep_standby(round: &Round<'_>) {
    if round.tally.skips(CHECKS) {
        return;
    }
    while round.goes_on() {
        if round.failovers.has_standby() || round.failovers.is_under_way.get() {
            sleep(RETRY_DELAY).await;
        } else if let Some(standby) = build_standby(round).await {
            round.failovers.standby.replace(Some(standby));
        }
    }
    if let Some(standby) = round.failovers.standby.take() {
        let _postgres = round.postgres.read().await;
        standby.dismiss(&round.app.db).await;
    }
}

/// Returns nothing if an outage of Postgres has broken the backup off.
async fn build_standby(round: &Round<'_>) -> Option<Standby> {
    let postgres = round.postgres.read().await;
    let (backup, command) = BaseBackup::prepare(round.app.postgres()).await;
    if !programs::run_beside_faults(round, postgres, command).await {
        return None;
    }
    let standby = backup.start().await;
    let _postgres = round.postgres.read().await;
    standby.make_synchronous(&round.app.db).await;
    Some(standby)
}

/// The standby is cut off for `length` before the primary dies.
pub async fn fail_over(round: &Round<'_>, length: Duration) {
    let standby = round.failovers.standby.take().expect("a standby is ready");
    round.failovers.is_under_way.set(true);
    let _away = round.begin_outage().await;
    standby.catch_up(&round.app.db).await;
    standby.cut_off(&round.app.db).await;
    sleep(length).await;
    standby.take_over(round.app.postgres(), &round.app.db).await;
    round.failovers.done.update(|done| done + 1);
    round.failovers.is_under_way.set(false);
}
