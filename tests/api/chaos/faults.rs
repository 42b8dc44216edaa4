//! The faults. Each is repaired before the next one strikes the same place.

use std::cell::RefCell;

use fastrand::Rng;
use tokio::time::sleep;

use super::{Round, sites};
use crate::{
    nodes::unwritable::{accept_events, refuse_events},
    support::*,
};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Kill,
    Freeze,
    Drain,
    CutClients,
    CutDatabase,
    StallDatabase,
    RefuseDatabase,
    RestartPostgres,
    CrashPostgres,
    /// The node comes back for a while with a file that lacks all tools and every agent but `default`.
    SkewConfig,
    RefuseLog,
}

/// So that faults overlap, and leave some nodes alone.
const SABOTEURS: usize = 3;

pub async fn strike(round: &Round<'_>, mut random: Rng) {
    let deck = RefCell::default();
    together((0..SABOTEURS).map(|_| sabotage(round, &deck, random.fork()))).await;
}

/// Deals from a shuffled deck, so that even a short round has every kind. Few cards stop all nodes at once.
fn draw(deck: &mut Vec<Fault>, random: &mut Rng) -> Fault {
    use Fault::*;
    if deck.is_empty() {
        *deck = [Kill, Freeze, Drain, CutClients, CutDatabase, StallDatabase, RefuseDatabase].repeat(2);
        deck.extend([Kill, Kill, Freeze, SkewConfig, RefuseLog]);
        deck.extend(random.choice([RestartPostgres, CrashPostgres]));
        random.shuffle(deck);
    }
    deck.pop().unwrap()
}

async fn sabotage(round: &Round<'_>, deck: &RefCell<Vec<Fault>>, mut random: Rng) {
    while round.goes_on() {
        let fault = draw(&mut deck.borrow_mut(), &mut random);
        let index = reserve_site(round, &mut random);
        // Within a lease, or long enough for a takeover, after which the old owner comes back.
        let millis = if random.u8(..3) == 0 { 100..1000 } else { 2000..3500 };
        let length = Duration::from_millis(random.u64(millis));
        strike_site(round, fault, index, length).await;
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

/// Strikes a reserved site, repairs it, and releases it.
pub async fn strike_site(round: &Round<'_>, fault: Fault, index: usize, length: Duration) {
    println!("fault {}: {fault:?}, node {index}, {length:?}", round.faults.next());
    round.tally.note(format!("fault {fault:?}"));
    inflict(round, fault, index, length).await;
    release_site(round, index);
}

async fn inflict(round: &Round<'_>, fault: Fault, index: usize, length: Duration) {
    let site = &round.sites[index];
    assert!(site.node.is_running(), "node {index} has died by itself");
    match fault {
        Fault::Kill | Fault::Drain => {
            site.node.signal(if matches!(fault, Fault::Kill) { Signal::SIGKILL } else { Signal::SIGTERM });
            site.node.exited().await;
            // Another test's server may take the port that is now free.
            site.front.refuse();
            sleep(length / 3).await;
            let _postgres = round.postgres.read().await;
            site.node.restart().await;
            site.front.restore();
        }
        Fault::Freeze => {
            site.node.freeze();
            sleep(length).await;
            site.node.thaw();
        }
        Fault::SkewConfig => {
            let _postgres = round.postgres.read().await;
            // Runs that were started through this node would have no tools.
            site.front.refuse();
            for config in [&sites::older_config(), &site.config] {
                site.node.stop().await;
                site.node.restart_with(|launch| launch.config(round.app.config(config))).await;
                sleep(length / 2).await;
            }
            site.front.restore();
        }
        Fault::RefuseLog => {
            let _postgres = round.postgres.write().await;
            refuse_events(&round.app.db, "disk_full").await;
            sleep(length / 2).await;
            accept_events(&round.app.db).await;
        }
        Fault::CutClients => site.front.cut(),
        Fault::CutDatabase => site.back.cut(),
        Fault::StallDatabase | Fault::RefuseDatabase => {
            if matches!(fault, Fault::StallDatabase) {
                site.back.stall()
            } else {
                site.back.refuse()
            }
            sleep(length).await;
            site.back.restore();
        }
        Fault::RestartPostgres | Fault::CrashPostgres => {
            let (postgres, _away) = (round.app.postgres(), round.postgres.write().await);
            if matches!(fault, Fault::CrashPostgres) {
                postgres.crash().await
            } else {
                postgres.stop().await
            }
            sleep(length / 3).await;
            postgres.start().await;
        }
    }
}
