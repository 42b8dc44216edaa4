//! Calls the embedding model, within quotas, and meters each call.

use std::{
    slice,
    sync::{Arc, OnceLock},
};

use crate::{
    config::Config,
    domain::{BYTES_PER_TOKEN, ErrorType, Owner, Timestamp, Usage, UsageEntry},
    provider::{EmbeddingRequest, Embeddings, ModelError, Retries, Target},
    store::{Store, VectorTable, retry_until_available},
};

/// A text that a model refuses as too long is halved, but not below this.
const SHORTEST_CUT_BYTES: usize = 200;

pub struct Embedder {
    target: Target,
    config: Arc<Config>,
    table: OnceLock<VectorTable>,
}

/// Whose usage a call is.
#[derive(Clone)]
pub struct Payer {
    pub owner: Owner,
    /// Empty outside a run.
    pub agent: String,
}

pub struct EmbeddingFailure {
    /// It has none of the provider's words, which are for the operator alone.
    pub cause: String,
    /// A later try may succeed.
    pub is_transient: bool,
}

impl Embedder {
    pub fn new(target: Target, config: Arc<Config>) -> Self {
        Self { target, config, table: OnceLock::new() }
    }

    pub fn model(&self) -> &str {
        &self.target.id
    }

    pub async fn open_table(&self, store: &Store) -> anyhow::Result<()> {
        self.table.set(store.vector_table(self.model()).await?).ok();
        Ok(())
    }

    pub fn table(&self) -> &VectorTable {
        self.table.get().expect("it is opened at the start")
    }

    /// The work has a task of its own, so that a call is metered even if its caller has stopped waiting.
    pub async fn embed(
        self: &Arc<Self>,
        store: &Store,
        payer: &Payer,
        texts: Vec<String>,
        is_query: bool,
    ) -> Result<Vec<Vec<f32>>, EmbeddingFailure> {
        let embedder = self.clone();
        let store = store.clone();
        let payer = payer.clone();
        let work = tokio::spawn(async move {
            embedder.ensure_allowed(&store, &payer.owner).await?;
            embedder.embed_in_parts(&store, &payer, texts, is_query).await.map_err(|error| {
                tracing::warn!(
                    model = embedder.model(),
                    cause = error.message,
                    "an embedding call has failed"
                );
                let cause = "the embedding model has failed; the server's log has the cause".into();
                EmbeddingFailure { cause, is_transient: error.retryable || error.rate_limited }
            })
        });
        work.await.unwrap_or_else(|_| {
            Err(EmbeddingFailure { cause: "the server is stopping".into(), is_transient: true })
        })
    }

    async fn ensure_allowed(&self, store: &Store, owner: &Owner) -> Result<(), EmbeddingFailure> {
        let refusal = |cause, is_transient| EmbeddingFailure { cause, is_transient };
        let quota = store.quota_status(owner, &self.config.quota).await;
        let quota = quota.map_err(|_| refusal("the database is unavailable".into(), true))?;
        match quota.spent() {
            Some(limit) => {
                Err(refusal(format!("this {limit} is used up, so nothing can be embedded"), false))
            }
            None if quota.limits_cost() && self.target.facts.price.is_none() => {
                let cause = "the embedding model has no `price` under [models], so cost_usd_per_month cannot be enforced";
                Err(refusal(cause.into(), false))
            }
            None => Ok(()),
        }
    }

    /// A model that finds a text too long does not say which. So the texts are sent in halves until that one is alone,
    /// and then only its start counts. Its words still find all of it.
    async fn embed_in_parts(
        &self,
        store: &Store,
        payer: &Payer,
        texts: Vec<String>,
        is_query: bool,
    ) -> Result<Vec<Vec<f32>>, ModelError> {
        let mut vectors = Vec::new();
        let mut parts = vec![texts];
        while let Some(mut texts) = parts.pop() {
            match (self.call_with_retries(store, payer, &texts, is_query).await, texts.as_mut_slice()) {
                (Ok(more), _) => vectors.extend(more),
                (Err(error), [text]) if is_too_long(&error) && text.len() > SHORTEST_CUT_BYTES => {
                    text.truncate(text.floor_char_boundary(text.len() / 2));
                    parts.push(texts);
                }
                (Err(error), [_, _, ..]) if is_too_long(&error) => {
                    parts.extend([texts.split_off(texts.len() / 2), texts])
                }
                (Err(error), _) => return Err(error),
            }
        }
        Ok(vectors)
    }

    /// A query gets one try, since its search can go on without it.
    async fn call_with_retries(
        &self,
        store: &Store,
        payer: &Payer,
        texts: &[String],
        is_query: bool,
    ) -> Result<Vec<Vec<f32>>, ModelError> {
        let mut retries = Retries::new(slice::from_ref(&self.target));
        loop {
            let permit = retries.acquire(&payer.owner).await?;
            let mut answer = self
                .target
                .client
                .embed(EmbeddingRequest { model: &self.target.name, texts, is_query })
                .await;
            self.target.gate.report(permit, answer.as_mut().err());
            if !answer.as_ref().is_err_and(|error| error.is_free) {
                self.meter(store, payer, texts, answer.as_ref().ok().and_then(|answer| answer.tokens)).await;
            }
            let error = match answer {
                Ok(Embeddings { vectors, .. }) => return Ok(vectors),
                Err(error) => error,
            };
            match retries.after(&error) {
                Some(delay) if !is_query && !is_too_long(&error) => tokio::time::sleep(delay).await,
                _ => return Err(error),
            }
        }
    }

    async fn meter(&self, store: &Store, payer: &Payer, texts: &[String], reported: Option<u64>) {
        let estimate = || texts.iter().map(|text| text.len().div_ceil(BYTES_PER_TOKEN) as u64).sum();
        let tokens = Some(reported.unwrap_or_else(estimate));
        let usage = Usage {
            prompt_tokens: tokens,
            completion_tokens: Some(0),
            total_tokens: tokens,
            estimated: reported.is_none(),
            ..Usage::default()
        };
        let call = UsageEntry {
            owner: payer.owner.clone(),
            day: Timestamp::now().0.date_naive(),
            agent: payer.agent.clone(),
            model: self.model().into(),
            run_id: None,
            usage: Usage {
                cost_usd: self.target.facts.price.as_ref().and_then(|price| price.of(&usage)),
                ..usage
            },
        };
        if let Err(error) = retry_until_available(|| store.add_usage(&call)).await {
            tracing::error!(%error, "an embedding call could not be metered");
        }
    }
}

fn is_too_long(error: &ModelError) -> bool {
    // The phrases are those of llama.cpp and of OpenAI.
    error.error_type == ErrorType::ContextLength
        || ["too large", "maximum input length"].iter().any(|phrase| error.message.contains(phrase))
}
