//! What a wire protocol must supply, and the pieces that the protocols share.

mod answer;
mod failure;
mod history;
pub mod openai;
pub mod schema;

pub use answer::{Answer, Slot};
pub use failure::Failure;
pub use history::{Content, Media, Origin, Prompt, Turn, call_name};
use serde_json::Value;
use url::Url;

use super::{ModelError, ModelRequest};
use crate::domain::StopReason;

/// A wire protocol: how to ask, and how to read the answer. It does no I/O.
pub trait Wire: Send + Sync + Sized + 'static {
    const NAME: &str;
    /// The header that carries the key, and what precedes the key in it.
    const KEY_HEADER: (&str, &str) = ("authorization", "Bearer ");
    const HEADERS: &[(&str, &str)] = &[];
    /// The segment that the vendor's SDKs add to a base URL, which users therefore often leave out.
    const VERSION: Option<&str> = None;
    const WORKAROUNDS: &[Workaround] = &[];

    type Decoder: Decoder;

    fn new(provider: &str, base_url: &Url) -> Self;

    fn encode(&self, request: &ModelRequest<'_>, origin: &Origin) -> Encoded<Self::Decoder>;
}

pub struct Encoded<D> {
    /// Segments to add to the base URL.
    pub path: Vec<String>,
    pub query: Option<(&'static str, &'static str)>,
    pub body: Value,
    pub decoder: D,
}

/// Reads one answer.
pub trait Decoder: Send + 'static {
    /// Takes an event's JSON object, and says whether the stream has more to give.
    fn event(&mut self, json: &[u8], answer: &mut Answer) -> Result<Flow, ModelError>;

    /// The stream is over: `closed` by an event that says so, or else by the end of the body.
    fn end(&mut self, closed: bool, answer: &mut Answer) -> Result<StopReason, ModelError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    Closed,
}

/// A change to a request that some servers or models insist on and others refuse. A gateway hides which
/// kind is behind it, so the change is made once a refusal has asked for it.
pub struct Workaround {
    /// Lower-case phrases, all of which the refusal holds.
    pub signs: &'static [&'static str],
    /// Returns whether there was anything to change.
    pub apply: fn(&mut Value) -> bool,
}

impl Workaround {
    pub const NO_TEMPERATURE: Self =
        Self { signs: &["temperature", "support"], apply: |body| remove(body, "temperature").is_some() };
}

/// Removes a field, and keeps the others in order.
pub fn remove(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(key)
}

/// A string field that is present and not empty.
pub fn string<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object[key].as_str().filter(|text| !text.is_empty())
}

/// The elements of an array, and none of anything else.
pub fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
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
