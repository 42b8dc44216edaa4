//! Changes to a request's body that some servers or models insist on, and others refuse. A gateway hides which
//! kind is behind it, so a change is made only once a refusal has asked for it.

use serde_json::Value;

use super::remove;

pub struct Workaround {
    /// The refusal holds all of these lower-case phrases, of which the first names the setting.
    /// `|` separates alternatives.
    pub signs: &'static [&'static str],
    /// Returns whether there was anything to change. It must find nothing the second time.
    pub apply: fn(&mut Value) -> bool,
    pub loss: Loss,
}

/// What a request loses by a workaround. The text is the run's warning.
#[derive(Clone, Copy)]
pub enum Loss {
    Nothing,
    /// Something that the operator has set or relies on.
    Setting(&'static str),
    /// State in the thread that the provider no longer accepts. Its later answers bring state that it does.
    State(&'static str),
}

/// How servers say that they have no such setting.
pub const NO_SUCH_SETTING: &str =
    "support|unsupported|unknown|unrecognized|extra inputs|not permitted|not allowed|deprecated";

/// A workaround that removes a top-level field, which a server says it does not have.
macro_rules! without {
    ($field:literal) => {
        $crate::provider::wire::Workaround {
            signs: &[$field, $crate::provider::wire::NO_SUCH_SETTING],
            apply: |body| $crate::provider::wire::remove(body, $field).is_some(),
            loss: $crate::provider::wire::Loss::Setting(concat!("`", $field, "` is left out")),
        }
    };
}
pub(in crate::provider) use without;

impl Workaround {
    pub const NO_TEMPERATURE: Self = Self {
        signs: &["temperature", "support"],
        apply: |body| remove(body, "temperature").is_some(),
        loss: Loss::Setting("`temperature` is left out"),
    };

    pub const fn lossless(signs: &'static [&'static str], apply: fn(&mut Value) -> bool) -> Self {
        Self { signs, apply, loss: Loss::Nothing }
    }

    /// Stored requests hold this name, so a workaround's signs must not change.
    pub fn name(&self) -> String {
        self.signs.join(" + ")
    }
}
