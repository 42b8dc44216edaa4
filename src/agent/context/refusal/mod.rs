//! Finds a form of the request that a model accepts. This is the only place that learns from a provider's error text.
//!
//! That text is only a hint, so forms are tried in turn. An operator's setting is changed only if the text is about
//! that setting. A form is remembered once the model has answered it, and never for more than one owner.

mod memory;
mod quotes;
mod remedies;
mod words;

use std::collections::HashMap;

pub use self::memory::TraitMemory;
use self::{
    remedies::{Remedy, Scope, remedies},
    words::{Evidence, Words},
};
use super::{
    History,
    view::{Trait, view},
};
use crate::{
    agent::ClaimedRun,
    domain::ErrorType,
    provider::{ModelError, ModelRequest, Target},
};

/// The most alternative forms of one request that a model is sent.
const MAX_TRIALS: usize = 8;

/// By model, the traits that a run has found and that are not remembered beyond it.
pub type RunTraits = HashMap<String, Vec<Trait>>;

/// Tracks the forms that are tried while one request is put to one model.
pub struct Fitter<'a> {
    pub target: &'a Target,
    job: &'a ClaimedRun,
    memory: &'a TraitMemory,
    known: Vec<Trait>,
    /// The remedies that seem to have worked, because the next refusal was about something else.
    effective: Vec<Remedy>,
    trial: Option<Remedy>,
    tried: Vec<Vec<Trait>>,
    /// The refusal that is to be cured.
    cause: Option<ModelError>,
}

impl<'a> Fitter<'a> {
    pub fn new(target: &'a Target, job: &'a ClaimedRun, memory: &'a TraitMemory, of_run: &RunTraits) -> Self {
        let mut known = memory.get(&job.owner, &target.id, job.key.thread_id);
        known.extend(of_run.get(&target.id).into_iter().flatten().cloned());
        Self {
            target,
            job,
            memory,
            known,
            effective: Vec::new(),
            trial: None,
            tried: Vec::new(),
            cause: None,
        }
    }

    /// The traits for the next call.
    pub fn traits(&self) -> Vec<Trait> {
        self.known.iter().chain(self.remedies().flat_map(Remedy::all)).cloned().collect()
    }

    /// Whether the next call uses a remedy that was found for this request, beyond the traits already known.
    pub fn has_refitted(&self) -> bool {
        self.remedies().next().is_some()
    }

    fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.effective.iter().chain(&self.trial)
    }

    /// Chooses the form of the next call after an error, and returns `false` if no form is left. If the error is not
    /// `certain` to be a refusal, only a remedy with plain evidence is tried.
    pub fn refit(
        &mut self,
        history: &History,
        asked: &ModelRequest<'_>,
        error: &ModelError,
        certain: bool,
    ) -> bool {
        let words = Words::of(error, &view(history, asked, self.target, &self.traits()).request());
        let mut previous = self.trial.take();
        if let Some(cure) = previous.take_if(|trial| trial.has_cured(&words)) {
            self.effective.push(cure);
            self.cause = None;
        }
        let has_lasted = self.cause.is_some();
        if previous.is_none() {
            self.cause = Some(error.clone());
        }
        let next = self.choose(remedies(history, asked, self.target, &self.traits(), error, &words), certain);

        // Some refusals go away by themselves, and a remedy tried just then would get the credit. So a doubtful refusal
        // is first retried without a new remedy.
        let is_doubtful = match &next {
            Some(remedy) => remedy.evidence != Evidence::Plain,
            None => error.error_type == ErrorType::ContentFilter,
        };
        if is_doubtful && !has_lasted && error.error_type != ErrorType::ContextLength {
            return true;
        }
        let Some(next) = next else {
            // An error that may be transient says nothing against the guess on trial, so the guess is kept.
            self.trial = previous.filter(|trial| !certain && trial.evidence == Evidence::None);
            return false;
        };
        self.trial = Some(next);
        self.tried.push(self.traits());
        true
    }

    /// The untried remedy with the best evidence, and among equals the mildest.
    fn choose(&self, mut remedies: Vec<Remedy>, certain: bool) -> Option<Remedy> {
        let current = self.traits();
        remedies.retain(|remedy| {
            let form: Vec<&Trait> = current.iter().chain(remedy.all()).collect();
            let is_same = |other: &Vec<Trait>| {
                other.iter().all(|it| form.contains(&it)) && form.iter().all(|it| other.contains(it))
            };
            (certain || remedy.evidence == Evidence::Plain) && !self.tried.iter().any(is_same)
        });
        // The last trials are kept for the remedies that cure the most.
        let room = MAX_TRIALS - self.tried.len();
        if room <= remedies.iter().filter(|remedy| remedy.is_last_resort).count() {
            remedies.retain(|remedy| remedy.is_last_resort && room > 0);
        }
        remedies.into_iter().min_by_key(|remedy| remedy.evidence)
    }

    /// The error to fail with. The original refusal is preferred to `last`, since a guessed form may have been refused
    /// for a reason of its own.
    pub fn into_error(self, last: ModelError) -> ModelError {
        if last.refusal { self.cause.unwrap_or(last) } else { last }
    }

    /// Keeps the remedies in use, each for its scope. Call this once the model has given a whole answer.
    pub fn remember(mut self, of_run: &mut RunTraits) {
        let owner = &self.job.owner;
        let model = &self.target.id;
        let thread = self.job.key.thread_id;
        // Only the last trial has been seen to work. An earlier remedy outlasts the run only on plain evidence.
        for remedy in self.effective.iter_mut().filter(|remedy| remedy.evidence != Evidence::Plain) {
            remedy.scope = remedy.scope.min(Scope::Run);
        }
        for remedy in self.effective.into_iter().chain(self.trial) {
            let traits = remedy.all().cloned().collect();
            match remedy.scope {
                Scope::Call => {}
                Scope::Run => of_run.entry(model.clone()).or_default().extend(traits),
                Scope::Thread => self.memory.add(owner, model, Some(thread), traits),
                Scope::Owner => {
                    self.memory.add(owner, model, None, remedy.traits);
                    if !remedy.beside.is_empty() {
                        self.memory.add(owner, model, Some(thread), remedy.beside);
                    }
                }
            }
        }
    }
}
