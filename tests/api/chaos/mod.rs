//! Five nodes serve every feature while faults strike them, their network and Postgres.
//!
//! `CHAOS_SEED`, `CHAOS_FAULTS` and `CHAOS_RUNS` set the round, which lasts until both counts are reached
//! and every check has a case. `CHAOS_SABOTEURS` is how many faults may strike at once.
//! A seed fixes the faults and the clients' choices, but not how the machine interleaves them.
//!
//! A subject's file has both what is done during the faults and what must be true afterwards.

mod a2a;
mod agents;
mod cases;
mod clients;
mod commands;
mod credentials;
mod deferred;
mod dumps;
mod erasure;
mod export;
mod failover;
mod faults;
mod hooks;
mod indexing;
mod mcp;
mod memory;
mod outside;
mod owners;
mod programs;
mod protocols;
mod requests;
mod sandbox;
mod schedules;
mod sites;
mod summaries;
mod tally;
mod tasks;
mod tenants;
mod threads;
mod tools;
mod user;
mod verdict;
mod webhooks;
mod workload;
mod workspaces;

use std::{
    cell::{Cell, RefCell},
    time::Instant,
};

use fastrand::Rng;
use tokio::sync::{RwLock, RwLockWriteGuard};

use self::{
    dumps::Dumps, failover::Failovers, outside::Outside, owners::Owner, sandbox::Sandbox, sites::Site,
    tally::Tally, tenants::Tenant, verdict::Records,
};
use crate::{
    auth::{issuer::Key, jwt},
    nodes::unwritable,
    support::*,
};

/// For each run that is wanted per fault, so that both counts are reached at about the same time.
const CLIENTS: u64 = 12;

struct Round<'a> {
    app: &'a App,
    sites: Vec<Site>,
    owners: &'a [Owner],
    tenants: Vec<Tenant>,
    /// There is none if bubblewrap does not work here.
    sandbox: Option<&'a Sandbox>,
    /// Written while Postgres is away, and read while a node starts, which it cannot without.
    postgres: RwLock<()>,
    /// How often Postgres has gone away.
    outages: Cell<u64>,
    failovers: Failovers,
    dumps: Dumps,
    start: Instant,
    faults: Count,
    runs: Count,
    has_every_case: Cell<bool>,
    outside: RefCell<Outside>,
    tally: Tally,
}

struct Count {
    begun: Cell<u64>,
    wanted: u64,
}

impl Count {
    fn wanting(variable: &str, default: u64) -> Self {
        Self { begun: Cell::new(0), wanted: number(variable, default) }
    }

    fn is_reached(&self) -> bool {
        self.begun.get() >= self.wanted
    }

    fn next(&self) -> u64 {
        self.begun.replace(self.begun.get() + 1)
    }
}

impl Round<'_> {
    /// Clients then wait, so that a fast machine does not leave the verdict many more runs than were wanted.
    fn runs_are_ahead(&self) -> bool {
        if self.has_both_counts() {
            return tally::DURING_THE_FAULTS.iter().all(|what| self.tally.has(what));
        }
        self.runs.begun.get() * self.faults.wanted > (self.faults.begun.get() + 20) * self.runs.wanted
    }

    /// Postgres may be away until the guard is dropped.
    async fn begin_outage(&self) -> RwLockWriteGuard<'_, ()> {
        let away = self.postgres.write().await;
        self.outages.update(|outages| outages + 1);
        away
    }

    /// The saboteurs then stop, so that the cases which are left come about soon, even on a busy machine.
    fn has_both_counts(&self) -> bool {
        self.faults.is_reached() && self.runs.is_reached()
    }

    fn goes_on(&self) -> bool {
        !(self.has_both_counts() && self.has_every_case.get())
    }
}

fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |value| value.parse().expect("a whole number"))
}

#[tokio::test]
async fn the_promises_hold_under_faults() {
    let seed = number("CHAOS_SEED", 1);
    println!("CHAOS_SEED={seed}");
    let (faults, runs) = (Count::wanting("CHAOS_FAULTS", 40), Count::wanting("CHAOS_RUNS", 100));
    let issuer = Key::curve();
    let owners = owners::enough_for(runs.wanted, &issuer);
    let tally = Tally::default();
    let sandbox = Sandbox::start().await;
    let sandbox = sandbox.as_ref();
    if sandbox.is_none() {
        tally.skip(commands::CHECKS, "commands and the lost sandbox", "bubblewrap");
    }

    let test = async |app: &App| {
        workload::script(app);
        jwt::publish(app, json!([issuer.jwk("only")]));
        unwritable::watch_events(&app.db).await;
        owners::enrol(app, &owners).await;
        agents::create(app).await;
        let tenants = tenants::enrol(app).await;
        programs::skip_missing(app.postgres(), &tally).await;
        app.stop().await;
        let round = Round {
            app,
            sites: sites::start(app, &owners, sandbox).await,
            owners: &owners,
            tenants,
            sandbox,
            postgres: RwLock::new(()),
            outages: Cell::new(0),
            failovers: Failovers::default(),
            dumps: Dumps::default(),
            start: Instant::now(),
            faults,
            runs,
            has_every_case: Cell::new(false),
            outside: RefCell::default(),
            tally,
        };
        Box::pin(play(&round, Rng::with_seed(seed))).await;
    };
    let setup = Setup::new(&sites::calm_config(&owners, sandbox)).own_postgres();
    setup
        .env("RUNWIRE_API_KEY", owners::ADMIN)
        .env("RUNWIRE_ENCRYPTION_KEY", credentials::KEY)
        .run(test)
        .await;
}

async fn play(round: &Round<'_>, mut random: Rng) {
    let start = round.start;
    let surroundings = outside::serve(round, random.fork());
    let work = async {
        let count = (CLIENTS * round.runs.wanted / round.faults.wanted.max(1)).clamp(24, 160);
        let clients =
            Vec::from_iter((0..count as usize).map(|index| clients::converse(round, index, random.fork())));
        let (_, _, witnessed, staged, planned, editions, erased, of_tenants, documents) = tokio::join!(
            Box::pin(faults::strike(round, random.fork())),
            Box::pin(failover::keep_standby(round)),
            together(clients),
            Box::pin(cases::bring_about(round, random.fork())),
            schedules::plan(round, random.fork()),
            agents::edit(round, random.fork()),
            Box::pin(erasure::come_and_go(round, random.fork())),
            Box::pin(tenants::work(round, random.fork())),
            Box::pin(indexing::add_and_delete(round, random.fork())),
        );
        println!("the faults are over after {:.0?}", start.elapsed());
        let witnessed: Vec<_> = witnessed.into_iter().flatten().chain(staged).collect();
        verdict::settle(round, &witnessed, &planned).await;
        Records { witnessed, editions, erased, of_tenants, documents }
    };
    let records = tokio::select! {
        done = Box::pin(work) => done,
        () = surroundings => unreachable!(),
    };
    Box::pin(verdict::judge(round, &records)).await;

    let (faults, runs) = (round.faults.begun.get(), round.runs.begun.get());
    println!("{faults} faults over {runs} clients' runs, judged after {:.0?}", start.elapsed());
    round.tally.report();
}
