//! Messages that are sent to a run under way. They are read between iterations, when no call is open.

use super::{
    ClaimedRun, Host,
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
};
use crate::domain::{Event, Permission, RunSpec, verdict_events};

impl<H: Host> RunLoop<'_, H> {
    /// Begins an iteration, with the messages that have come since the last.
    pub async fn iterate_with_steering(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        let look =
            unread(self.host, self.job, self.state.summary.steered, self.state.iterations + 1, settings);
        let requests = self.iterate(settings, look).await?;
        self.add_steering(requests);
        Ok(())
    }

    pub async fn take_steering(&mut self, settings: &RunSettings<'_>) {
        let requests =
            unread(self.host, self.job, self.state.summary.steered, self.state.iterations, settings).await;
        self.add_steering(requests);
    }

    fn add_steering(&mut self, requests: Vec<RunSpec>) {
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
        }
    }

    /// Called when the run has its answer, whose commit closes it to steering unless a message is waiting. Such a message
    /// begins another iteration. Returns whether one has begun.
    pub async fn steer_past_answer(&mut self, settings: &RunSettings<'_>) -> bool {
        self.host.steered().await > self.state.summary.steered
            && self.iterate_with_steering(settings).await.is_ok()
    }
}

/// The steering messages after the first `read`. `iteration` counts from 1, and the last one closes
/// the run to steering.
async fn unread(
    host: &impl Host,
    job: &ClaimedRun,
    read: i32,
    iteration: u32,
    settings: &RunSettings<'_>,
) -> Vec<RunSpec> {
    if iteration >= settings.max_iterations {
        host.close_steering().await;
    } else if iteration == 1 && job.is_new {
        // The run has only just been made, and its first token should not wait for this commit.
        return Vec::new();
    } else if host.steered().await == read {
        return Vec::new();
    }
    host.steering(read).await
}
