//! Makes a provider's error fit to store and show.

use crate::{outbound::Scrubber, provider::ModelError};

const LONGEST_MESSAGE: usize = 2000;

pub fn clean(scrubber: &Scrubber, mut error: ModelError) -> ModelError {
    for text in std::iter::once(&mut error.message).chain(&mut error.causes) {
        *text = scrubber.hide(text);
        // The cut comes second, since a secret that was cut in two would not match.
        if text.len() > LONGEST_MESSAGE {
            text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
            text.push('…');
        }
    }
    error
}
