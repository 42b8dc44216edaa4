//! Lets a change go ahead only if its caller has seen what it replaces.

use super::{Error, Result};

/// The tags of `If-Match` and `If-None-Match`, without their quotes. `*` stands for any.
#[derive(Default)]
pub struct Precondition {
    pub if_match: Option<Vec<String>>,
    pub if_none_match: Vec<String>,
}

impl Precondition {
    /// `current` is the tag of what is stored, if anything is.
    pub(super) fn check(&self, current: Option<&str>) -> Result<()> {
        let is_among = |tags: &[String]| {
            current.is_some_and(|current| tags.iter().any(|tag| tag == "*" || tag == current))
        };
        if self.if_match.as_deref().is_some_and(|tags| !is_among(tags)) {
            return Err(Error::PreconditionFailed(
                "If-Match: this has been changed or deleted since you read it; read it again, and send its new ETag",
            ));
        }
        if is_among(&self.if_none_match) {
            return Err(Error::PreconditionFailed("If-None-Match: this exists already"));
        }
        Ok(())
    }
}
