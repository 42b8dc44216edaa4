//! Finds the provider behind a model's name.

mod catalogue;
mod recorded;

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Context;

pub use self::recorded::RecordedModel;
use super::{
    Model,
    anthropic::Anthropic,
    chat::Chat,
    echo::{self, Echo},
    gate::Gate,
    gemini::Gemini,
    responses::Responses,
    transport::{self, Remote},
};
use crate::{
    config::{self, Config, ECHO, Protocol},
    domain::split_model,
};

pub struct Providers {
    config: Arc<Config>,
    clients: HashMap<String, Arc<dyn Model>>,
    gates: HashMap<String, Arc<Gate>>,
}

/// A model, ready to be called.
#[derive(Clone)]
pub struct Target {
    /// `PROVIDER/NAME`, or `echo`.
    pub id: String,
    pub provider: String,
    /// The provider's own name for the model.
    pub name: String,
    pub client: Arc<dyn Model>,
    /// Shared by all calls to this provider.
    pub gate: Arc<Gate>,
    pub max_retries: u32,
    pub facts: config::Model,
    /// Something that every run on this model should tell its watchers.
    pub notice: Option<&'static str>,
}

impl Target {
    /// Whether its calls are metered. Those of `echo` are not.
    pub fn is_billed(&self) -> bool {
        self.provider != ECHO
    }
}

impl Providers {
    pub fn new(config: Arc<Config>) -> anyhow::Result<Self> {
        let http = transport::client().context("cannot set up the HTTP client for providers")?;
        let mut clients = HashMap::new();
        for (name, provider) in &config.providers {
            let connect = match provider.protocol {
                Protocol::OpenaiChat => Remote::<Chat>::connect,
                Protocol::OpenaiResponses => Remote::<Responses>::connect,
                Protocol::Anthropic => Remote::<Anthropic>::connect,
                Protocol::Gemini => Remote::<Gemini>::connect,
            };
            let client = connect(name, provider, http.clone(), config.limits.model_output_bytes)
                .with_context(|| format!("provider `{name}`"))?;
            clients.insert(name.clone(), client);
        }
        let gate = |provider: &config::Provider| {
            Arc::new(Gate::new(provider.max_concurrent, provider.rate_limit_wait))
        };
        let gates = config.providers.iter().map(|(name, provider)| (name.clone(), gate(provider))).collect();
        Ok(Self { config, clients, gates })
    }

    /// Answers a configured provider's calls with `client`, in place of its wire protocol.
    #[cfg(test)]
    pub fn replace(&mut self, provider: &str, client: Arc<dyn Model>) {
        self.clients.insert(provider.into(), client);
    }

    /// The error names the fix, such as the variable that is missing.
    pub fn resolve(&self, model: &str) -> Result<Target, String> {
        self.config.check_model(model)?;
        let (provider, name) = split_model(model);
        let (client, max_retries, notice): (Arc<dyn Model>, _, _) = match self.config.providers.get(provider)
        {
            Some(settings) => (self.clients[provider].clone(), settings.max_retries, None),
            None => (Arc::new(Echo), 0, Some(echo::NOTICE)),
        };
        let shipped =
            self.config.providers.get(provider).and_then(|settings| catalogue::find(settings, name));
        let written = self.config.models.get(model).cloned().unwrap_or_default();
        Ok(Target {
            id: model.to_owned(),
            provider: provider.to_owned(),
            name: name.to_owned(),
            client,
            gate: self
                .gates
                .get(provider)
                .cloned()
                .unwrap_or_else(|| Arc::new(Gate::new(None, Duration::ZERO))),
            max_retries,
            facts: written.or(shipped.unwrap_or_default()),
            notice,
        })
    }
}
