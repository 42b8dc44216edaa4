//! A remote agent's state, as its events change it.

use json_patch::PatchOperation;
use serde::Deserialize;
use serde_json::Value;

use super::events::Update;
use crate::domain::to_stored;

/// With the parser's own limit on a value's nesting, this bounds the state's.
const MAX_PATH_DEPTH: usize = 64;

pub struct State {
    value: Value,
    /// Readers of this request's events have the whole state, so a patch will do.
    is_shown: bool,
    limit: usize,
}

impl State {
    pub fn new(value: Value, limit: usize) -> Self {
        Self { value, is_shown: false, limit }
    }

    pub fn replace(&mut self, value: Value) -> Option<Update> {
        (value != self.value).then(|| {
            (self.value, self.is_shown) = (value.clone(), true);
            Update::State(value)
        })
    }

    pub fn patch(&mut self, patch: Vec<Value>) -> Result<Update, String> {
        apply_patch(&mut self.value, &patch, self.limit)
            .map_err(|cause| format!("STATE_DELTA does not apply: {cause}"))?;
        let was_shown = std::mem::replace(&mut self.is_shown, true);
        Ok(if was_shown { Update::Patch(patch) } else { Update::State(self.value.clone()) })
    }
}

pub fn apply_patch(state: &mut Value, patch: &[Value], limit: usize) -> Result<(), String> {
    for operation in patch {
        let operation = PatchOperation::deserialize(operation).map_err(|error| error.to_string())?;
        if operation.path().count() > MAX_PATH_DEPTH {
            return Err(format!("a path is deeper than {MAX_PATH_DEPTH}"));
        }
        json_patch::patch_unsafe(state, std::slice::from_ref(&operation))
            .map_err(|error| error.to_string())?;
        // Only these can make the state larger or deeper than what was sent.
        if matches!(operation, PatchOperation::Copy(_) | PatchOperation::Move(_)) {
            let json = to_stored(state);
            if json.len() > limit || serde_json::from_slice::<Value>(&json).is_err() {
                return Err("the state is larger than model_output_bytes, or nested too deeply".into());
            }
        }
    }
    Ok(())
}
