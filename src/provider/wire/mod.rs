//! What a wire protocol must supply, and the pieces that the protocols share.

pub mod arguments;
mod failure;
pub mod openai;
mod prompt;
mod reply;
pub mod schema;
mod workaround;

pub use crate::domain::elements;
pub use failure::Failure;
pub use prompt::{Content, Media, Origin, Prompt, PromptMessage, ToolResult, call_name};
pub use reply::{PartIndex, ReplyBuilder};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};
use url::Url;
pub(super) use workaround::without;
pub use workaround::{Loss, NO_SUCH_SETTING, Workaround};

use super::{ModelError, ModelRequest};
use crate::domain::{Role, StopReason};

/// A wire protocol: how to ask, and how to read the answer. It does no I/O.
pub trait Wire: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &str;
    /// The header that carries the key, and what precedes the key in it.
    const KEY_HEADER: (&str, &str) = ("authorization", "Bearer ");
    const HEADERS: &[(&str, &str)] = &[];
    /// The path for a base URL that has none, as the vendor's SDKs take it.
    const VERSION: Option<&str> = None;
    const WORKAROUNDS: &[Workaround] = &[];
    /// The request's field for the token of [`Decoder::continuation`].
    const CONTINUATION: Option<&str> = None;

    type Decoder: Decoder;

    /// The variant of the protocol that this provider speaks.
    fn new(_provider: &str, _base_url: &Url) -> Self {
        Self::default()
    }

    /// Whether the protocol can carry this attachment in a message of this role.
    fn takes(&self, role: Role, media: Media<'_>) -> bool;

    fn encode(
        &self,
        request: &ModelRequest<'_>,
        origin: &Origin,
        lacks: &mut Lacks,
    ) -> Encoded<Self::Decoder>;
}

pub struct Encoded<D> {
    /// Segments to add to the base URL.
    pub path: Vec<String>,
    pub query: Option<(&'static str, &'static str)>,
    pub body: Value,
    pub decoder: D,
}

/// What was asked for and is not in the body. Each entry is the start of a warning.
#[derive(Default)]
pub struct Lacks(pub Vec<String>);

impl Lacks {
    pub fn note(&mut self, lack: impl Into<String>) {
        self.0.push(lack.into());
    }

    /// Notes a setting that has a value, and that the protocol or the model does not have.
    pub fn leave_out<T>(&mut self, name: &str, value: Option<T>) {
        if value.is_some() {
            self.note(format!("`{name}` is left out"));
        }
    }
}

/// Reads one answer.
pub trait Decoder: Send + 'static {
    /// Takes an event's JSON object, and says whether the stream has more to give.
    fn event(&mut self, json: &[u8], reply: &mut ReplyBuilder) -> Result<Flow, ModelError>;

    /// Ends the answer. `closed` is true if an event has said that the stream is over, and false if its body ran out.
    fn end(&mut self, closed: bool, reply: &mut ReplyBuilder) -> Result<StopReason, ModelError>;

    /// Once a stream is over, this gives the token with which another request gets the rest of the answer.
    fn continuation(&mut self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    Closed,
}

/// Parses a field of an event, once the event's type has said what it is.
pub fn parse<T: DeserializeOwned + Default>(raw: Option<&RawValue>) -> serde_json::Result<T> {
    raw.map_or_else(|| Ok(T::default()), |raw| serde_json::from_str(raw.get()))
}

/// Removes a field, and keeps the others in order.
pub fn remove(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(key)
}

/// A string field that is present and not empty.
pub fn string<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object[key].as_str().filter(|text| !text.is_empty())
}

/// Like [`elements`], for changing them.
pub fn elements_mut(array: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    array.and_then(Value::as_array_mut).into_iter().flatten()
}

/// The generation in a model's name: `(4, 5)` for `claude-opus-4-5-20251101`, `(2, 5)` for `gemini-2.5-pro`.
/// Aliases and other vendors' names have none, and are taken for the newest.
pub fn generation(model: &str, family: &str) -> Option<(u8, u8)> {
    let words = model.split_once(family)?.1.split(|c: char| !c.is_ascii_alphanumeric());
    let mut numbers = words.map(|word| word.parse().ok()).skip_while(Option::is_none);
    Some((numbers.next()??, numbers.next().flatten().unwrap_or(0)))
}

/// `None` in place of an empty list, which several APIs refuse.
pub fn non_empty(list: Vec<Value>) -> Option<Vec<Value>> {
    Some(list).filter(|list| !list.is_empty())
}

/// A JSON object without the fields that are `None`. Unlike `json!`, it moves its values, so an
/// attachment is not copied again at each level of nesting.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        serde_json::Value::Object(
            [$(($key, serde_json::Value::from($value))),*]
                .into_iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| (key.to_owned(), value))
                .collect(),
        )
    };
}
pub(super) use object;
