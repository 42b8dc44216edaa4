//! Finds the provider behind a model's name.

use std::{collections::HashMap, sync::Arc};

use anyhow::Context;

use super::{
    Model,
    chat::Chat,
    echo::{self, Echo},
    transport::{self, Remote},
};
use crate::config::{self, Config, Protocol};

pub struct Providers {
    config: Arc<Config>,
    clients: HashMap<String, Arc<dyn Model>>,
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
    pub max_retries: u32,
    pub facts: config::Model,
    /// Something that every run on this model should tell its watchers.
    pub notice: Option<&'static str>,
}

impl Providers {
    pub fn new(config: Arc<Config>) -> anyhow::Result<Self> {
        let http = transport::client().context("cannot set up the HTTP client for providers")?;
        let mut clients = HashMap::new();
        for (name, provider) in &config.providers {
            let connect = match provider.protocol {
                Protocol::OpenaiChat => Remote::<Chat>::connect,
                _ => continue,
            };
            let client = connect(name, provider, http.clone(), config.limits.model_output_bytes)
                .with_context(|| format!("provider `{name}`"))?;
            clients.insert(name.clone(), client);
        }
        Ok(Self { config, clients })
    }

    /// The error names the fix, such as the variable that is missing.
    pub fn resolve(&self, model: &str) -> Result<Target, String> {
        let target = |provider: &str, name: &str, client, max_retries, notice| Target {
            id: model.to_owned(),
            provider: provider.to_owned(),
            name: name.to_owned(),
            client,
            max_retries,
            facts: self.config.models.get(model).copied().unwrap_or_default(),
            notice,
        };
        if model == echo::NAME {
            return Ok(target(model, model, Arc::new(Echo), 0, Some(echo::NOTICE)));
        }
        let served = model.split_once('/').and_then(|(provider, name)| {
            let client = self.clients.get(provider)?.clone();
            Some(target(provider, name, client, self.config.providers.get(provider)?.max_retries, None))
        });
        served.ok_or_else(|| format!("no provider serves `{model}`"))
    }
}
