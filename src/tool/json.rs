//! JSON as tools and MCP servers send it.

use reqwest::{Response, header::CONTENT_TYPE};

use crate::domain::surrogates::replace_halves_in_place;

/// Half a surrogate pair, which JavaScript leaves when it cuts a string, and bytes that are not UTF-8
/// become U+FFFD. A parser would refuse the whole message for either.
pub fn text(bytes: &[u8]) -> String {
    let mut bytes = bytes.to_vec();
    replace_halves_in_place(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// In lower case, without parameters. Empty if there is none.
pub fn media_type(response: &Response) -> String {
    let label = response.headers().get(CONTENT_TYPE).and_then(|label| label.to_str().ok());
    label.and_then(|label| label.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
}
