//! Converts what releases 0.1.0 and 0.2.0 stored, as far as a migration cannot: SQL does not read compressed values, or
//! know the server's file. It runs once, before any node serves, so the rest of the code knows only the current form.
//!
//! Each batch commits by itself and is not found again, so an upgrade that is cut off goes on where it stopped.

mod requests;
mod runs;
mod specs;
mod usage;

use std::collections::BTreeMap;

use sqlx::{Connection, PgConnection};

use super::{Backlog, Store};
use crate::domain::AgentDefinition;

/// What the upgrade takes from the server's file.
#[derive(Clone, Copy)]
pub struct FromFile<'a> {
    /// The tables of `[auth.keys]`.
    pub key_names: &'a [&'a str],
    pub agents: &'a Agents,
}

type Agents = BTreeMap<String, AgentDefinition>;

/// The caller holds the lock on the schema.
pub async fn convert_old_data(
    store: &Store,
    connection: &mut PgConnection,
    file: FromFile<'_>,
) -> anyhow::Result<()> {
    // The last step drops this table.
    let is_done = sqlx::query_scalar("SELECT to_regclass('runwire.uncounted_events') IS NULL");
    if is_done.fetch_one(&mut *connection).await? {
        return Ok(());
    }
    let has_runs = sqlx::query_scalar("SELECT EXISTS (SELECT FROM runwire.runs)");
    if has_runs.fetch_one(&mut *connection).await? {
        tracing::info!("converting the data of an earlier release; the server starts when that is done");
    }

    while runs::fill_filter_columns(connection).await? == Backlog::More {}
    specs::convert(connection, file.agents).await?;
    requests::convert(connection).await?;
    while usage::add_to_ledger(store, connection).await? == Backlog::More {}

    let mut tx = connection.begin().await?;
    // Schedules did not note which key had made them. One whose owner has a key is taken to be that key's.
    sqlx::query("UPDATE runwire.schedules SET key_name = owner WHERE owner = ANY ($1) AND NOT by_end_user")
        .bind(file.key_names)
        .execute(&mut *tx)
        .await?;
    sqlx::raw_sql(include_str!("finish.sql")).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}
