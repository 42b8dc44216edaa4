//! Three nodes serve runs while faults strike them, their network and Postgres.
//!
//! `CHAOS_SEED`, `CHAOS_FAULTS` and `CHAOS_RUNS` set the round, which lasts until both counts are reached.
//! A seed fixes the faults and the clients' choices, but not how the machine interleaves them.

mod clients;
mod faults;
mod memory;
mod schedules;
mod verdict;
mod workload;

use std::cell::Cell;

use fastrand::Rng;
use tokio::sync::{Mutex, RwLock};

use crate::{nodes::unwritable, support::*};

const CLIENTS: u64 = 24;
/// So that faults overlap.
const SABOTEURS: u64 = 2;

struct Round<'a> {
    app: &'a App,
    sites: Vec<Site>,
    /// Written while Postgres is away, and read while a node starts, which it cannot without.
    postgres: RwLock<()>,
    faults: Count,
    runs: Count,
}

/// A node, with the network on either side of it.
struct Site {
    node: Node,
    front: Proxy,
    back: Proxy,
    /// Held during a fault.
    struck: Mutex<()>,
}

struct Count {
    begun: Cell<u64>,
    wanted: u64,
}

impl Count {
    fn wanting(variable: &str, default: u64) -> Self {
        Self { begun: Cell::new(0), wanted: number(variable, default) }
    }

    fn next(&self) -> u64 {
        self.begun.replace(self.begun.get() + 1)
    }
}

impl Round<'_> {
    fn goes_on(&self) -> bool {
        [&self.faults, &self.runs].iter().any(|count| count.begun.get() < count.wanted)
    }
}

fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |value| value.parse().expect("a whole number"))
}

#[tokio::test]
async fn the_promises_hold_under_faults() {
    let seed = number("CHAOS_SEED", 1);
    println!("CHAOS_SEED={seed}");
    let mut random = Rng::with_seed(seed);

    let test = async |app: &App| {
        workload::script(app);
        unwritable::watch_events(&app.db).await;
        app.stop().await;
        let sites = together((0..3).map(async |_| {
            let back = Proxy::to_postgres(&app.db).await;
            let node = app.add_node_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&back))).await;
            Site { front: Proxy::to_node(&node).await, node, back, struck: Mutex::new(()) }
        }));
        let round = Round {
            app,
            sites: sites.await,
            postgres: RwLock::new(()),
            faults: Count::wanting("CHAOS_FAULTS", 20),
            runs: Count::wanting("CHAOS_RUNS", 60),
        };

        let saboteurs =
            together((0..SABOTEURS).map(|_| faults::strike(&round, random.fork())).collect::<Vec<_>>());
        let planner = schedules::plan(&round, random.fork());
        let clients = together((0..CLIENTS).map(|_| clients::converse(&round, random.fork())));
        let (_, witnessed, planned) = tokio::join!(saboteurs, clients, planner);

        schedules::judge(&round, &planned).await;
        verdict::judge(&round, witnessed.into_iter().flatten().collect()).await;
    };
    Setup::new(workload::CONFIG).own_postgres().run(test).await;
}
