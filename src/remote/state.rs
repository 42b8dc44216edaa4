//! A remote agent's state, as its events change it. What is stored of it grows with what changes, and not with how often
//! the agent sends the whole.

use json_patch::PatchOperation;
use serde::Deserialize;
use serde_json::{Value, json};

use super::events::Update;
use crate::domain::to_stored;

/// With the parser's own limit on a value's nesting, this bounds the state's.
const MAX_PATH_DEPTH: usize = 64;
/// A state up to this size is stored whole, which is easier to read than a patch.
const SMALL_STATE_BYTES: usize = 1024;
/// A request may store this much of its state in any case, and beyond that a multiple of the bytes that have changed.
const FREE_BYTES: usize = 256 * 1024;
const STORED_PER_CHANGED_BYTE: usize = 4;

pub struct AgentState {
    value: Value,
    shown: Shown,
    limit: usize,
    stored_bytes: usize,
    changed_bytes: usize,
}

/// What readers of this request's events have.
enum Shown {
    Nothing,
    All,
    /// An earlier state. The changes since are held back, to be stored together.
    Earlier(Value),
}

impl AgentState {
    pub fn new(value: Value, limit: usize) -> Self {
        Self { value, shown: Shown::Nothing, limit, stored_bytes: 0, changed_bytes: 0 }
    }

    pub fn replace(&mut self, value: Value) -> Option<Update> {
        if value == self.value {
            return None;
        }
        self.changed_bytes += differing_bytes(&to_stored(&self.value), &to_stored(&value));
        let before = std::mem::replace(&mut self.value, value);
        if matches!(self.shown, Shown::All) {
            self.shown = Shown::Earlier(before);
        }
        self.show_if_affordable()
    }

    /// A patch that does not apply changes nothing.
    pub fn patch(&mut self, patch: Vec<Value>) -> Option<Update> {
        if let Err(cause) = apply_patch(&mut self.value, &patch, self.limit) {
            return Some(Update::Warning(format!(
                "a STATE_DELTA does not apply, and is left out: {cause:.200}"
            )));
        }
        let update = Update::Patch(patch);
        self.changed_bytes += update.bytes();
        if !matches!(self.shown, Shown::All) {
            return self.show_if_affordable();
        }
        self.stored_bytes += update.bytes();
        Some(update)
    }

    /// The changes that have been held back, if any.
    pub fn flush(&mut self) -> Option<Update> {
        matches!(self.shown, Shown::Earlier(_)).then(|| self.show())
    }

    fn show_if_affordable(&mut self) -> Option<Update> {
        // Most of what a request may store is kept for its messages.
        let allowed = (FREE_BYTES + self.changed_bytes * STORED_PER_CHANGED_BYTE).min(self.limit / 4);
        (self.stored_bytes <= allowed).then(|| self.show())
    }

    fn show(&mut self) -> Update {
        let whole_bytes = to_stored(&self.value).len();
        let patch = match std::mem::replace(&mut self.shown, Shown::All) {
            Shown::Earlier(before) if whole_bytes > SMALL_STATE_BYTES => {
                let operations = json_patch::diff(&before, &self.value).0;
                let is_shallow =
                    operations.iter().all(|operation| operation.path().count() <= MAX_PATH_DEPTH);
                is_shallow
                    .then(|| Update::Patch(operations.iter().map(|operation| json!(operation)).collect()))
            }
            _ => None,
        };
        let update = patch.filter(|patch| patch.bytes() < whole_bytes / 2);
        let update = update.unwrap_or_else(|| Update::State(self.value.clone()));
        self.stored_bytes += update.bytes();
        update
    }
}

/// The length of `new` without the start and the end that it shares with `old`.
fn differing_bytes(old: &[u8], new: &[u8]) -> usize {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    new.len() - start - end
}

/// Applies all of the patch, or none of it.
pub fn apply_patch(state: &mut Value, patch: &[Value], limit: usize) -> Result<(), String> {
    let operations: Result<Vec<_>, _> = patch.iter().map(PatchOperation::deserialize).collect();
    let operations = operations.map_err(|error| error.to_string())?;
    if operations.iter().any(|operation| operation.path().count() > MAX_PATH_DEPTH) {
        return Err(format!("a path is deeper than {MAX_PATH_DEPTH}"));
    }
    // Only these can make the state larger or deeper than what was sent.
    let may_grow =
        |operation: &PatchOperation| matches!(operation, PatchOperation::Copy(_) | PatchOperation::Move(_));
    if !operations.iter().any(may_grow) {
        return json_patch::patch(state, &operations).map_err(|error| error.to_string());
    }
    let mut changed = state.clone();
    for step in operations.split_inclusive(may_grow) {
        json_patch::patch_unsafe(&mut changed, step).map_err(|error| error.to_string())?;
        let json = to_stored(&changed);
        if json.len() > limit || serde_json::from_slice::<Value>(&json).is_err() {
            return Err("the state is larger than model_output_bytes, or nested too deeply".into());
        }
    }
    *state = changed;
    Ok(())
}
