//! Records the usage of every model call, from the provider's figures or else from an estimate.

use super::{Host, Runtime, run_loop::RunLoop};
use crate::{
    domain::{AgentDefinition, Event, Price, RunSpec, UnmeteredCall, Usage},
    provider::ModelError,
};

impl Runtime {
    /// Fills in the cost, unless the provider gave its own figure.
    pub fn priced(&self, agent: &str, model: &str, usage: Usage) -> Usage {
        let of_model = || self.providers.resolve(model).ok()?.facts.price;
        let price = || of_model().or_else(|| self.remote_price(agent).cloned());
        Usage { cost_usd: usage.cost_usd.or_else(|| price()?.of(&usage)), ..usage }
    }

    fn remote_price(&self, agent: &str) -> Option<&Price> {
        self.config.remote_agents.get(agent)?.price.as_ref()
    }

    /// Fails if a billed model that the run may call has no price. `limit` names the setting that needs the prices.
    pub fn ensure_priced(&self, agent: &AgentDefinition, spec: &RunSpec, limit: &str) -> Result<(), String> {
        if spec.from_agent.is_remote {
            let name = spec.agent.as_deref().unwrap_or_default();
            return self.remote_price(name).map(drop).ok_or_else(|| {
                format!("agent: `{name}` has no price, so {limit} cannot be enforced; set `price` under [agents.{name}]")
            });
        }
        let models = spec.settings.model.as_deref().into_iter().chain(agent.further_models());
        let mut targets = models.filter_map(|model| self.providers.resolve(model).ok());
        match targets.find(|target| target.is_billed() && target.facts.price.is_none()) {
            Some(unpriced) => Err(format!(
                "model: `{0}` has no price, so {limit} cannot be enforced; set `price` under [models.\"{0}\"], to 0 if it is free",
                unpriced.id
            )),
            None => Ok(()),
        }
    }
}

impl<H: Host> RunLoop<'_, H> {
    /// Call this with `false` straight after announcing a model call, and with `true` when the request is sent.
    pub fn note_sent(&mut self, is_sent: bool) {
        if let Some(call) = &mut self.state.meter.call {
            call.is_unsent = !is_sent;
        }
    }

    /// Counts output that is not recorded as an event, such as the curator's.
    pub fn note_streamed(&mut self, piece: &str) {
        if let Some(call) = &mut self.state.meter.call {
            call.streamed_bytes += piece.len();
        }
    }

    pub fn note_reported(&mut self, usage: Usage) {
        if let Some(call) = &mut self.state.meter.call {
            call.reported = Some(usage);
        }
    }

    pub fn meter_whole_call(&mut self) -> Usage {
        self.meter_call(UnmeteredCall::usage_if_whole)
    }

    /// Meters one of the model calls that a remote agent reports. The first report replaces our estimate.
    pub fn meter_remote_model(&mut self, model: String, reported: Usage) -> Usage {
        if reported.total_tokens.unwrap_or(0) == 0 {
            return Usage::default();
        }
        self.state.meter.call = Some(UnmeteredCall::reported(model, reported));
        self.meter_whole_call()
    }

    pub fn meter_failed_call(&mut self, error: &ModelError) {
        self.state.meter.call.take_if(|call| error.is_free && !call.has_begun());
        self.meter_cut_off_call();
    }

    /// Meters the open model call, if there is one, after an error, a cancel, a crash or a handover has ended it.
    pub fn meter_cut_off_call(&mut self) -> Usage {
        self.state.meter.call.take_if(|call| call.is_unsent);
        self.meter_call(UnmeteredCall::usage_if_cut_off)
    }

    fn meter_call(&mut self, usage_of: fn(&UnmeteredCall) -> Usage) -> Usage {
        let Some(call) = self.state.meter.call.take() else { return Usage::default() };
        let agent = self.job.spec.agent.as_deref().unwrap_or_default();
        let usage = self.runtime.priced(agent, &call.model, usage_of(&call));
        self.record([Event::Usage { model: call.model, purpose: call.purpose, usage }]);
        usage
    }
}
