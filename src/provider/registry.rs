//! Finds the provider behind a model's name.

use std::sync::Arc;

use super::Model;
use crate::config::{self, Config};

pub struct Providers {}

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
    pub fn new(_config: Arc<Config>) -> anyhow::Result<Self> {
        Ok(Self {})
    }

    /// The error names the fix, such as the variable that is missing.
    pub fn resolve(&self, model: &str) -> Result<Target, String> {
        Err(format!("no provider serves `{model}`"))
    }
}
