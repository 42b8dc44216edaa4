//! Messages that are sent to a run under way. They are read between iterations, when no call is open.

use super::{
    Host,
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
};
use crate::domain::{Event, Permission, RunSpec, verdict_events};

impl<'a, H: Host> RunLoop<'a, H> {
    /// Begins an iteration, with the messages that have come since the last.
    pub async fn iterate_with_steering(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        let look = self.unread_steering(self.state.iterations + 1, settings);
        let requests = self.iterate(settings, look).await?;
        self.add_steering(requests).await;
        Ok(())
    }

    pub async fn take_steering(&mut self, settings: &RunSettings<'_>) {
        let requests = self.unread_steering(self.state.iterations, settings).await;
        self.add_steering(requests).await;
    }

    async fn add_steering(&mut self, requests: Vec<RunSpec>) {
        for request in requests {
            let stated = request.overrides().filter(|name| name != Permission::AgentVersion);
            for name in stated.names_unlike(&self.job.spec.settings) {
                let message =
                    format!("a steering message's `{name}` is left out: the run keeps its settings");
                self.record([Event::Warning { message }]);
            }
            let Some(body) = request.input_message() else { continue };
            let mut events = Vec::from_iter(verdict_events(request.verdicts));
            events.extend([Event::ExecutionSteered {}, self.add_message(body)]);
            self.record(events);
            self.host.wait_for_room().await;
        }
    }

    /// Called when the run has its answer, whose commit closes it to steering unless a message is waiting. Such a message
    /// begins another iteration. Returns whether one has begun.
    pub async fn steer_past_answer(&mut self, settings: &RunSettings<'_>) -> bool {
        self.host.steered().await > self.state.summary.steered
            && self.iterate_with_steering(settings).await.is_ok()
    }

    /// `iteration` counts from 1, and the last one closes the run to steering.
    fn unread_steering(
        &self,
        iteration: u32,
        settings: &RunSettings<'_>,
    ) -> impl Future<Output = Vec<RunSpec>> + use<'a, H> {
        let Self { host, job, .. } = *self;
        let read = self.state.summary.steered;
        let is_last = iteration >= settings.max_iterations;
        let history_bytes = self.history.bytes();
        async move {
            if is_last {
                host.close_steering().await;
            } else if iteration == 1 && job.is_new {
                // The run has only just been made, and its first token should not wait for this commit.
                return Vec::new();
            } else if host.steered().await == read {
                return Vec::new();
            }
            let bytes = host.steering_bytes(read).await;
            if bytes == 0 {
                return Vec::new();
            }
            host.hold_history(job.spec.input_bytes() + bytes, history_bytes + bytes).await;
            host.steering(read).await
        }
    }
}
