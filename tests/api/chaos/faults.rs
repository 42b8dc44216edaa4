//! The faults. Each is repaired before the next one strikes the same place.

use std::cell::RefCell;

use fastrand::Rng;
use tokio::time::sleep;

use super::{Round, dumps, failover, number, sites};
use crate::{
    nodes::unwritable::{accept_events, refuse_events},
    support::*,
};

/// A fault of one node, or of its connections.
#[derive(Clone, Copy, Debug)]
pub enum SiteFault {
    Kill,
    Freeze,
    Drain,
    CutClients,
    CutDatabase,
    StallDatabase,
    RefuseDatabase,
    /// The node comes back for a while with a file that lacks all tools and every agent but `default`.
    SkewConfig,
}

/// A fault of what the nodes share.
#[derive(Clone, Copy, Debug)]
pub enum SharedFault {
    RestartPostgres,
    CrashPostgres,
    RefuseLog,
    Failover,
    Dump,
    LoseSandbox,
}

#[derive(Clone, Copy)]
enum Card {
    Site(SiteFault),
    Shared(SharedFault),
}

pub async fn strike(round: &Round<'_>, mut random: Rng) {
    // Several, so that faults overlap. One site is left for the cases.
    let saboteurs = number("CHAOS_SABOTEURS", 3) as usize;
    assert!((1..round.sites.len()).contains(&saboteurs), "CHAOS_SABOTEURS must be below the number of nodes");
    let deck = RefCell::default();
    together((0..saboteurs).map(|_| sabotage(round, &deck, random.fork()))).await;
}

/// Deals from a shuffled deck, so that even a short round has most kinds. Few cards stop all nodes at once.
fn draw(deck: &mut Vec<Card>, random: &mut Rng) -> Card {
    use SharedFault::*;
    use SiteFault::*;
    if deck.is_empty() {
        let twice = [Kill, Freeze, Drain, CutClients, CutDatabase, StallDatabase, RefuseDatabase].repeat(2);
        deck.extend(twice.into_iter().chain([Kill, Kill, Freeze, SkewConfig]).map(Card::Site));
        deck.extend([RefuseLog, LoseSandbox].map(Card::Shared));
        deck.extend(random.choice([RestartPostgres, CrashPostgres]).map(Card::Shared));
        // Each of these copies the whole database.
        deck.extend(random.choice([Failover, Dump]).map(Card::Shared));
        random.shuffle(deck);
    }
    deck.pop().unwrap()
}

async fn sabotage(round: &Round<'_>, deck: &RefCell<Vec<Card>>, mut random: Rng) {
    while !round.has_both_counts() {
        let card = draw(&mut deck.borrow_mut(), &mut random);
        // Within a lease, or long enough for a takeover, after which the old owner comes back.
        let millis = if random.u8(..3) == 0 { 100..1000 } else { 2000..3500 };
        let length = Duration::from_millis(random.u64(millis));
        match card {
            Card::Site(fault) => strike_site(round, fault, reserve_site(round, &mut random), length).await,
            Card::Shared(fault) => strike_shared(round, fault, length).await,
        }
        sleep(Duration::from_millis(random.u64(100..1000))).await;
    }
}

/// Picks a site that no fault is striking, and keeps others from it until it is released.
pub fn reserve_site(round: &Round<'_>, random: &mut Rng) -> usize {
    let spared = (0..round.sites.len()).filter(|index| !round.sites[*index].is_struck.get());
    let index = random.choice(Vec::from_iter(spared)).unwrap();
    round.sites[index].is_struck.set(true);
    index
}

pub fn release_site(round: &Round<'_>, index: usize) {
    round.sites[index].is_struck.set(false);
}

fn announce(round: &Round<'_>, fault: &str, place: &str, length: Duration) {
    println!("fault {} at {:.0?}: {fault}, {place}, {length:?}", round.faults.next(), round.start.elapsed());
    round.tally.note(format!("fault {fault}"));
}

/// Strikes a reserved site, repairs it, and releases it.
pub async fn strike_site(round: &Round<'_>, fault: SiteFault, index: usize, length: Duration) {
    use SiteFault::*;
    announce(round, &format!("{fault:?}"), &format!("node {index}"), length);
    let site = &round.sites[index];
    assert!(site.node.is_running(), "node {index} has died by itself");
    match fault {
        Kill | Drain => {
            site.node.signal(if matches!(fault, Kill) { Signal::SIGKILL } else { Signal::SIGTERM });
            site.node.exited().await;
            // Another test's server may take the port that is now free.
            site.front.refuse();
            sleep(length / 3).await;
            let _postgres = round.postgres.read().await;
            site.node.restart().await;
            site.front.restore();
        }
        Freeze => {
            site.node.freeze();
            sleep(length).await;
            site.node.thaw();
        }
        SkewConfig => {
            // Runs that were started through this node would have no tools.
            site.front.refuse();
            for config in [&sites::older_config(), &site.config] {
                site.node.stop().await;
                let postgres = round.postgres.read().await;
                site.node.restart_with(|launch| launch.config(round.app.config(config))).await;
                drop(postgres);
                sleep(length / 2).await;
            }
            site.front.restore();
        }
        CutClients => site.front.cut(),
        CutDatabase => site.back.cut(),
        StallDatabase | RefuseDatabase => {
            if matches!(fault, StallDatabase) {
                site.back.stall()
            } else {
                site.back.refuse()
            }
            sleep(length).await;
            site.back.restore();
        }
    }
    release_site(round, index);
}

/// Does nothing if this machine lacks what the fault needs, or if the next standby is not ready.
pub async fn strike_shared(round: &Round<'_>, fault: SharedFault, length: Duration) {
    use SharedFault::*;
    let is_possible = match fault {
        Failover => round.failovers.has_standby(),
        Dump => !round.tally.skips(dumps::CHECKS),
        LoseSandbox => round.sandbox.is_some(),
        RestartPostgres | CrashPostgres | RefuseLog => true,
    };
    if !is_possible {
        return;
    }
    announce(round, &format!("{fault:?}"), "all nodes", length);
    match fault {
        RefuseLog => {
            let _postgres = round.postgres.write().await;
            refuse_events(&round.app.db, "disk_full").await;
            sleep(length / 2).await;
            accept_events(&round.app.db).await;
        }
        RestartPostgres | CrashPostgres => {
            let (postgres, _away) = (round.app.postgres(), round.begin_outage().await);
            if matches!(fault, CrashPostgres) {
                postgres.crash().await
            } else {
                postgres.stop().await
            }
            sleep(length / 3).await;
            postgres.start().await;
        }
        Failover => failover::fail_over(round, length / 4).await,
        Dump => dumps::dump(round).await,
        LoseSandbox => round.sandbox.unwrap().lose(length / 3).await,
    }
}
