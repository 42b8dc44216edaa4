//! Loads that ask more of a node than it has, with another owner's small runs beside them.

pub mod database;
pub mod fan_out;
pub mod memory;
pub mod neighbour;
pub mod unread;

use std::cell::Cell;

use anyhow::Result;
use futures_util::FutureExt;

use crate::{
    Figures,
    client::{SAMPLES, median_of, middle},
    node::{ADMIN_KEY, Node},
    rig::{Database, Rig},
};

async fn start(rig: &Rig, more: &str) -> Result<(Database, Node)> {
    let database = rig.database().await?;
    let url = &rig.provider.url;
    let bulk = format!("providers.bulk = {{ protocol = 'openai-chat', base_url = '{url}/bulk' }}");
    let url = &rig.neighbour.provider_url;
    let neighbour = format!("providers.neighbour = {{ protocol = 'openai-chat', base_url = '{url}' }}");
    let settings = [&bulk, &neighbour, more].join("\n");
    let node = rig.node_in(&[("DATABASE_URL", &database.url), ADMIN_KEY], &settings).await?;
    Ok((database, node))
}

/// Adds to the figures of `load` those of the neighbour, none of whose runs may fail.
async fn beside_a_neighbour(
    rig: &Rig,
    node: &Node,
    load: impl Future<Output = Result<Figures>>,
) -> Result<Figures> {
    let small_run = async || rig.neighbour.run_on(node).await;
    let quiet = median_of(SAMPLES, small_run).await?;
    let is_over = Cell::new(false);
    let load = node.growth_during(load).inspect(|_| is_over.set(true));
    let neighbour = async {
        let mut times = vec![small_run().await?];
        while !is_over.get() {
            times.push(small_run().await?);
        }
        Ok(times)
    };
    let ((mut figures, growth), times) = tokio::try_join!(load, neighbour)?;
    figures.push(("memory at the peak, MiB", growth / 1024.0));
    figures.push(("the neighbour's median run without the load, ms", quiet));
    figures.push(("the neighbour's median run with it, ms", middle(times)));
    Ok(figures)
}
