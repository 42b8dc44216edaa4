//! Postgres's own programs, which a machine may lack, and which an outage may break off.

use std::process::Stdio;

use tokio::{process::Command, sync::RwLockReadGuard};

use super::{Round, dumps, failover, tally::Tally, user::despite_faults};
use crate::support::*;

pub async fn skip_missing(cluster: &Cluster, tally: &Tally) {
    let works = async |program| {
        cluster.command(program).arg("--version").output().await.is_ok_and(|output| output.status.success())
    };
    if !works("pg_basebackup").await {
        tally.skip(failover::CHECKS, "failovers", "pg_basebackup");
    }
    if !works("pg_dump").await || !works("pg_restore").await {
        tally.skip(dumps::CHECKS, "dumps", "pg_dump and pg_restore");
    }
}

/// Returns whether the program has succeeded. It may fail only if Postgres has gone away meanwhile.
///
/// `postgres` shows that Postgres is there at the start. It is released, so that no fault waits for the program.
pub async fn run_beside_faults(
    round: &Round<'_>,
    postgres: RwLockReadGuard<'_, ()>,
    mut command: Command,
) -> bool {
    let outages = round.outages.get();
    drop(postgres);
    let program = format!("{:?}", command.as_std().get_program());
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    let output = despite_faults(&program, child.wait_with_output()).await.unwrap();
    assert!(
        output.status.success() || round.outages.get() > outages,
        "{program} has failed by itself: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.status.success()
}
