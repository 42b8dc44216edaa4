//! Finds a form of the request that a model takes. A refusal's words are only a hint, so forms are tried
//! in turn, and the one that is answered is remembered.

mod remedies;
mod words;

use self::remedies::{Remedy, remedies};
use super::History;
use crate::{
    domain::ThreadId,
    provider::{ModelError, ModelRequest, Target, Trait},
};

/// How many other forms of one request a model is sent.
const MAX_TRIALS: usize = 8;

/// Follows one question to one model.
pub struct Fitter<'a> {
    pub target: &'a Target,
    thread: ThreadId,
    remembered: Vec<Trait>,
    /// Remedies after which the refusal was about something else.
    effective: Vec<Remedy>,
    trial: Option<Remedy>,
    tried: Vec<Vec<Trait>>,
}

impl<'a> Fitter<'a> {
    pub fn new(target: &'a Target, thread: ThreadId) -> Self {
        let remembered = target.client.memory().map(|memory| memory.get(&target.name, thread));
        let remembered = remembered.unwrap_or_default();
        Self { target, thread, remembered, effective: Vec::new(), trial: None, tried: Vec::new() }
    }

    /// The traits for the next call.
    pub fn traits(&self) -> Vec<Trait> {
        let tried = self.effective.iter().chain(&self.trial).flat_map(Remedy::all);
        self.remembered.iter().copied().chain(tried).collect()
    }

    /// Chooses another form after a refusal, if one is left. Unless the refusal is `certain` to be one, only
    /// a form that its words point to is tried.
    pub fn refit(
        &mut self,
        history: &History,
        asked: &ModelRequest<'_>,
        error: &ModelError,
        certain: bool,
    ) -> bool {
        let words = error.message.to_lowercase();
        let mut previous = self.trial.take();
        if let Some(trial) = previous.take_if(|trial| trial.is_named && !words::has_any(&words, &trial.signs))
        {
            self.effective.push(trial);
        }
        let known = self.traits();
        let with_known = |remedy: &Remedy| known.iter().copied().chain(remedy.all()).collect::<Vec<_>>();
        let mut left = Vec::new();
        for remedy in remedies(history, asked, self.target, &known, error) {
            let traits = with_known(&remedy);
            let is_same = |other: &Vec<Trait>| {
                other.iter().all(|it| traits.contains(it)) && traits.iter().all(|it| other.contains(it))
            };
            if (remedy.is_named || (certain && remedy.is_guessable)) && !self.tried.iter().any(is_same) {
                left.push(remedy);
            }
        }
        // The last trials are kept for the remedies that cure the most.
        let room = MAX_TRIALS - self.tried.len();
        if room <= left.iter().filter(|remedy| remedy.is_last_resort).count() {
            left.retain(|remedy| remedy.is_last_resort && room > 0);
        }
        let Some(next) = left.into_iter().min_by_key(|remedy| !remedy.is_named) else {
            // An error that may pass says nothing about the form on trial.
            self.trial = previous.filter(|trial| !certain && !trial.is_named);
            return false;
        };
        self.tried.push(with_known(&next));
        self.trial = Some(next);
        true
    }

    /// The model has begun to answer.
    pub fn accept(&mut self, with_system_prompt: bool) {
        let Some(memory) = self.target.client.memory() else { return };
        for remedy in self.effective.drain(..).chain(self.trial.take()) {
            let thread = (!remedy.is_about_model).then_some(self.thread);
            memory.add(&self.target.name, thread, &remedy.traits);
            let harmless: Vec<_> =
                remedy.beside.iter().copied().filter(|it| remedies::ORDER.contains(it)).collect();
            memory.add(&self.target.name, thread, &harmless);
            self.remembered.extend(remedy.all());
        }
        if with_system_prompt && !self.remembered.contains(&Trait::TakesSystemRole) {
            memory.add(&self.target.name, None, &[Trait::TakesSystemRole]);
        }
    }
}
