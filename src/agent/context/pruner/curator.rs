//! Asks a model which blocks matter least.

use std::{borrow::Cow, collections::HashSet, fmt::Write, time::Duration};

use futures_util::StreamExt;

use super::selection::Selection;
use crate::{
    agent::{Host, context::History, run_loop::RunLoop, settings::RunSettings, tools::recall::transcript},
    domain::{BlockId, Event, MessageBody, Purpose, Role},
    provider::{ModelEvent, ModelRequest, Target},
};

const INSTRUCTIONS: &str = "A conversation has outgrown its model's context. Choose messages to park: they stay stored, \
    and can be read back, but are hidden until then. Prefer what the latest request no longer needs, and what is large. \
    Answer with only a JSON array of block ids.";
const PREVIEW_CHARS: usize = 160;
/// The listing's size for a curator whose window is not known.
const LISTING_BYTES: usize = 64 * 1024;
/// Leaves a model room to reason.
const MAX_ANSWER_TOKENS: u64 = 4096;

impl<H: Host> RunLoop<'_, H> {
    /// The block ids that the curator names; `None` if there is no curator, or it fails.
    pub async fn consult_curator(&mut self, settings: &RunSettings<'_>, excess: u64) -> Option<Vec<String>> {
        let model = settings.agent.pruner.curator.as_ref()?;
        let answer = match self.runtime.providers.resolve(model) {
            Ok(target) => self.ask_curator(settings, &target, excess).await,
            Err(cause) => Err(cause),
        };
        let warning = |cause| Event::Warning {
            message: format!("the curator failed, so rules choose what to park: {cause}"),
        };
        answer.map(|text| block_ids(&text)).map_err(|cause| self.record([warning(cause)])).ok()
    }

    async fn ask_curator(
        &mut self,
        settings: &RunSettings<'_>,
        target: &Target,
        excess: u64,
    ) -> Result<String, String> {
        let question = MessageBody::from_text(Role::User, listing(&self.history, target, excess));
        // The rules can do without a curator, so its rate limit is not waited for.
        let admission = target
            .gate
            .admit(&self.job.owner, &target.name, &mut Duration::default())
            .await
            .map_err(|error| error.message)?;
        self.host.commit().await;
        let mut stream = target.client.stream(&ModelRequest {
            model: &target.name,
            instructions: Some(INSTRUCTIONS),
            messages: vec![Cow::Owned(question)],
            // A small model may ramble on until its window is full, while the run waits.
            max_tokens: target
                .facts
                .context_window
                .map(|window| (window / 4).clamp(1, MAX_ANSWER_TOKENS) as u32),
            ..ModelRequest::default()
        });
        let (mut text, mut used, mut outcome) = (String::new(), None, Ok(()));
        while let Some(event) = stream.next().await {
            match event {
                Ok(ModelEvent::Text(piece)) => text.push_str(&piece),
                Ok(ModelEvent::Usage(usage)) => used = Some(target.priced(usage)),
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        }
        target.gate.report(&target.name, admission, outcome.as_mut().err());
        if let Some(usage) = used {
            self.record([Event::Usage { model: target.id.clone(), purpose: Purpose::Curator, usage }]);
        }
        outcome.map_err(|error| error.message)?;
        self.warn_if_uncounted(settings, &target.id, used.unwrap_or_default());
        Ok(text)
    }
}

/// A line for each candidate, oldest first, in about half of the curator's own window.
fn listing(history: &History, curator: &Target, excess: u64) -> String {
    let room =
        curator.facts.context_window.map_or(LISTING_BYTES, |window| (window as usize).saturating_mul(2));
    let preview = |body: &MessageBody| {
        format!("{:?}", transcript(body).chars().take(PREVIEW_CHARS).collect::<String>())
    };
    let latest = history.blocks().iter().rfind(|block| block.body.role == Role::User);
    let mut text = format!(
        "The latest request: {}\nPark at least {excess} tokens, from these:\n",
        latest.map(|block| preview(&block.body)).unwrap_or_default()
    );
    for (_, block) in Selection::new(history).candidates() {
        if text.len() > room {
            break;
        }
        writeln!(
            text,
            "{} ({:?}, {} tokens): {}",
            block.id,
            block.body.role,
            block.tokens,
            preview(&block.body)
        )
        .ok();
    }
    text
}

/// Small models wrap their JSON in prose, so this takes every word that looks like a block id.
fn block_ids(answer: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let words = answer.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| word.parse::<BlockId>().is_ok() && seen.insert(*word)).map(String::from).collect()
}
