//! Messages that are sent to a run under way. They are read between iterations, when no call is open.

use super::{
    Host,
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
};
use crate::domain::{Event, MessageBody, Role};

impl<H: Host> RunLoop<'_, H> {
    /// Begins an iteration, with the messages that have come since the last.
    pub async fn iterate_with_steering(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        self.iterate(settings).await?;
        self.take_steering(settings).await;
        Ok(())
    }

    pub async fn take_steering(&mut self, settings: &RunSettings<'_>) {
        if self.state.iterations >= settings.max_iterations {
            self.host.close_steering(None).await;
        } else if self.state.iterations == 1 && self.job.is_new {
            // It has only just been made, and its first token should not wait for a look.
            return;
        }
        for input in self.host.steering(self.state.summary.steered).await {
            let message = self.add_message(MessageBody::new(Role::User, input.into_parts()));
            self.record([Event::ExecutionSteered {}, message]);
        }
    }

    /// For a run that has its answer: goes on if a message is waiting, and otherwise takes no more.
    /// Returns whether it goes on.
    pub async fn steer_or_close(&mut self, settings: &RunSettings<'_>) -> bool {
        let read = self.state.summary.steered;
        self.host.close_steering(Some(read)).await > read
            && self.iterate_with_steering(settings).await.is_ok()
    }
}
