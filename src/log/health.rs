//! Whether this node's log can write. While it cannot, the node takes no runs and calls no model.

use std::sync::Arc;

use tokio::sync::watch;

use crate::{store::StoreError, telemetry::metrics};

#[derive(Clone)]
pub struct Health(Arc<watch::Sender<u32>>);

impl Default for Health {
    fn default() -> Self {
        metrics::log_writable(true);
        Self(Arc::default())
    }
}

impl Health {
    pub fn is_writable(&self) -> bool {
        *self.0.borrow() == 0
    }

    pub async fn writable(&self) {
        if !self.is_writable() {
            self.0.subscribe().wait_for(|failing| *failing == 0).await.ok();
        }
    }

    /// Counts one writer as failing until the guard is dropped.
    pub(super) fn failing(&self, error: &StoreError) -> impl Send + use<> {
        struct Failing(Health);

        impl Drop for Failing {
            fn drop(&mut self) {
                self.0.0.send_modify(|failing| *failing -= 1);
                if self.0.is_writable() {
                    tracing::info!("the log can write again");
                    metrics::log_writable(true);
                }
            }
        }

        if self.is_writable() {
            tracing::error!(%error, "the log cannot write; this node takes no runs and calls no model until it can");
            metrics::log_writable(false);
        }
        self.0.send_modify(|failing| *failing += 1);
        Failing(self.clone())
    }
}
