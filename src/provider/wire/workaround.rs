//! Changes to a request that some servers or models insist on and others refuse. A gateway hides which
//! kind is behind it, so a change is made once a refusal has asked for it.

use serde_json::Value;

use super::remove;

pub struct Workaround {
    /// Lower-case phrases, all of which the refusal holds.
    pub signs: &'static [&'static str],
    /// Returns whether there was anything to change. It must find nothing the second time.
    pub apply: fn(&mut Value) -> bool,
    /// The model will always need it, so later requests get it from the start.
    pub lasting: bool,
}

impl Workaround {
    pub const NO_TEMPERATURE: Self =
        Self::lasting(&["temperature", "support"], |body| remove(body, "temperature").is_some());

    /// How a stored request names it.
    pub fn name(&self) -> String {
        self.signs.join(" + ")
    }

    pub const fn lasting(signs: &'static [&'static str], apply: fn(&mut Value) -> bool) -> Self {
        Self { signs, apply, lasting: true }
    }

    /// For a refusal that is about one thread or schema, and not about the model.
    pub const fn once(signs: &'static [&'static str], apply: fn(&mut Value) -> bool) -> Self {
        Self { signs, apply, lasting: false }
    }
}
