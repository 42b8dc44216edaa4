//! The faults. Each is repaired before the next one strikes the same place.

use fastrand::Rng;
use tokio::time::sleep;

use super::{Round, workload};
use crate::{
    nodes::unwritable::{accept_events, refuse_events},
    support::*,
};

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill,
    Freeze,
    Drain,
    CutClients,
    CutDatabase,
    StallDatabase,
    RefuseDatabase,
    RestartPostgres,
    CrashPostgres,
    /// The node comes back for a while with a file that lacks an agent and the tools.
    SkewConfig,
    RefuseLog,
}

pub(super) async fn strike(round: &Round<'_>, mut random: Rng) {
    use Fault::*;
    // A shuffled deck, so that even a short round has every kind.
    let mut deck = Vec::new();
    while round.goes_on() {
        if deck.is_empty() {
            deck.extend([Kill, Freeze, Drain, CutClients, CutDatabase, StallDatabase, RefuseDatabase]);
            deck.extend([SkewConfig, RefuseLog]);
            deck.extend([Kill, Freeze, *random.choice(&[RestartPostgres, CrashPostgres]).unwrap()]);
            random.shuffle(&mut deck);
        }
        let (fault, index) = (deck.pop().unwrap(), random.usize(..round.sites.len()));
        // Within a lease, or long enough for a takeover, after which the old owner comes back.
        let millis = if random.u8(..3) == 0 { 100..1000 } else { 2000..3500 };
        let length = Duration::from_millis(random.u64(millis));
        println!("fault {}: {fault:?}, node {index}, {length:?}", round.faults.next());
        inflict(round, fault, index, length).await;
        sleep(Duration::from_millis(random.u64(100..1000))).await;
    }
}

async fn inflict(round: &Round<'_>, fault: Fault, index: usize, length: Duration) {
    let site = &round.sites[index];
    let _struck = site.struck.lock().await;
    assert!(site.node.is_running(), "node {index} has died by itself");
    match fault {
        Fault::Kill | Fault::Drain => {
            site.node.signal(if matches!(fault, Fault::Kill) { Signal::SIGKILL } else { Signal::SIGTERM });
            site.node.exited().await;
            sleep(length / 3).await;
            let _postgres = round.postgres.read().await;
            site.node.restart().await;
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
            for config in [workload::OLDER_CONFIG, workload::CONFIG] {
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
