//! JSON as tools and MCP servers send it.

use crate::domain::surrogates::replace_halves;

/// Half a surrogate pair, which JavaScript leaves when it cuts a string, and bytes that are not UTF-8
/// become U+FFFD. A parser would refuse the whole message for either.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&replace_halves(bytes)).into_owned()
}
