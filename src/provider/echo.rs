//! The built-in stand-in for a model, so that the server is usable before it has a key.

use std::time::Duration;

use futures_util::StreamExt;

use super::{Model, ModelEvent, ModelRequest, ModelStream, Reply};
use crate::domain::{Part, Role};

pub const NOTICE: &str = "`echo` is a stand-in that repeats your input. For a real model, set its key \
    (such as ANTHROPIC_API_KEY) and start with `--model PROVIDER/NAME`.";

/// The pause between words, so that the answer is seen to stream.
const PAUSE: Duration = Duration::from_millis(50);
/// A long answer has more words between its pauses.
const MOST_PAUSES: usize = 30;

pub struct Echo;

impl Model for Echo {
    fn stream(&self, request: &ModelRequest<'_>) -> ModelStream {
        let input = request.messages.iter().rfind(|message| message.role == Role::User);
        let text = input.map(|message| message.text()).unwrap_or_default();
        async_stream::stream! {
            let words = text.split_inclusive(char::is_whitespace);
            let words_per_pause = words.clone().count().div_ceil(MOST_PAUSES);
            for (index, word) in words.enumerate() {
                if index > 0 && index % words_per_pause == 0 {
                    tokio::time::sleep(PAUSE).await;
                }
                yield Ok(ModelEvent::Text(word.to_owned()));
            }
            yield Ok(ModelEvent::Done(Reply { parts: vec![Part::text(text)], ..Reply::default() }));
        }
        .boxed()
    }
}
