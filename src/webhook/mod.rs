//! Delivers the pauses and ends that the store has queued, at least once. Each webhook has its own loop,
//! so a slow receiver delays only its own deliveries.

mod receiver;

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use tokio::{task::JoinSet, time::sleep};

use self::receiver::Receiver;
use crate::{
    config::Config,
    store::{Delivery, Store, StoreError, retry_until_available},
    telemetry::metrics,
};

/// The name under which its failures are logged and counted.
const JOB: &str = "deliver_webhooks";
/// The most concurrent deliveries for each webhook on each node.
const MAX_IN_FLIGHT: usize = 32;
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// How long a claim on a delivery lasts. If the claiming node dies, another node takes the delivery after this time.
const HOLD: Duration = receiver::TIMEOUT.saturating_mul(2);
const LONGEST_DELAY: Duration = Duration::from_secs(3600);

pub fn start(config: &Config, store: &Store, tasks: &mut JoinSet<()>) -> anyhow::Result<()> {
    for (name, webhook) in &config.webhooks {
        let receiver = Receiver::new(webhook).with_context(|| format!("webhook `{name}`"))?;
        tasks.spawn(Arc::new(Dispatcher { name: name.clone(), receiver, store: store.clone() }).work());
    }
    Ok(())
}

struct Dispatcher {
    name: String,
    receiver: Receiver,
    store: Store,
}

impl Dispatcher {
    async fn work(self: Arc<Self>) {
        let mut in_flight = JoinSet::new();
        loop {
            let room = MAX_IN_FLIGHT - in_flight.len();
            match retry_until_available(|| self.store.claim_deliveries(&self.name, room, HOLD)).await {
                Ok(due) => {
                    due.into_iter().for_each(|delivery| _ = in_flight.spawn(self.clone().deliver(delivery)))
                }
                Err(error) => error.report_for(JOB),
            }
            if in_flight.len() == MAX_IN_FLIGHT {
                in_flight.join_next().await;
            } else {
                sleep(POLL_INTERVAL).await;
            }
            while in_flight.try_join_next().is_some() {}
        }
    }

    async fn deliver(self: Arc<Self>, delivery: Delivery) {
        match self.attempt(&delivery).await {
            // The thread has just been deleted, or the database is down. The claim on the delivery expires by itself.
            Ok(()) | Err(StoreError::NotFound(_) | StoreError::Unavailable(_)) => {}
            Err(error) => error.report_for(JOB),
        }
    }

    async fn attempt(&self, delivery: &Delivery) -> Result<(), StoreError> {
        let Some(run) = self.store.report_of(delivery).await? else {
            return self.store.finish_delivery(delivery).await;
        };
        let run_id = run["id"].as_str();
        let thread_id = run["thread_id"].as_str();
        let sent = self.receiver.send(delivery, &run).await;
        metrics::webhook_attempt(&self.name, sent.is_ok());
        let Err(cause) = sent else { return self.store.finish_delivery(delivery).await };
        let webhook = &self.name;
        let attempt = delivery.attempts;
        tracing::warn!(
            webhook,
            run_id,
            thread_id,
            tenant = run["tenant"].as_str(),
            attempt,
            cause,
            "a webhook failed, and will be tried again"
        );
        self.store.postpone_delivery(delivery, backoff(attempt)).await
    }
}

/// About 1, 4, 16… seconds. The jitter spreads out what an outage has piled up.
fn backoff(attempts: i32) -> Duration {
    let seconds = 4f64.powi(attempts - 1).min(LONGEST_DELAY.as_secs_f64());
    Duration::from_secs_f64(seconds * (1.0 - fastrand::f64() / 4.0))
}
