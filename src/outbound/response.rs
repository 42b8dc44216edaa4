//! Reading an answer, or why there was none.

use encoding_rs::Encoding;
use percent_encoding::percent_decode_str;
use reqwest::{
    Response,
    header::{CONTENT_DISPOSITION, CONTENT_TYPE, HeaderMap},
};

/// Returns the media type in lower case and without parameters, or an empty string if there is none.
pub fn media_type(response: &Response) -> String {
    let label = response.headers().get(CONTENT_TYPE).and_then(|label| label.to_str().ok());
    label.and_then(|label| label.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
}

/// The name under which the body is offered as a file, if it is.
pub fn filename(response: &Response) -> Option<String> {
    extended_filename(response.headers()).or_else(|| disposition_parameter(response.headers(), "filename="))
}

/// The parameter `filename*` of RFC 8187.
pub fn extended_filename(headers: &HeaderMap) -> Option<String> {
    let value = disposition_parameter(headers, "filename*=")?;
    let (charset, rest) = value.split_once('\'')?;
    let (_language, name) = rest.split_once('\'')?;
    let bytes: Vec<u8> = percent_decode_str(name).collect();
    Some(Encoding::for_label(charset.as_bytes())?.decode(&bytes).0.into_owned())
}

fn disposition_parameter(headers: &HeaderMap, prefix: &str) -> Option<String> {
    let disposition = String::from_utf8_lossy(headers.get(CONTENT_DISPOSITION)?.as_bytes());
    let value = disposition.split(';').find_map(|parameter| parameter.trim().strip_prefix(prefix))?;
    Some(value.trim_matches('"').into())
}

/// Reads the body, but stops a little past `limit`, so that an endless one costs neither memory nor time.
pub async fn read_past(response: &mut Response, limit: usize) -> reqwest::Result<Vec<u8>> {
    let mut body = Vec::new();
    while body.len() <= limit
        && let Some(chunk) = response.chunk().await?
    {
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// The error and its causes, without the URL, which may hold a secret.
pub fn causes(error: reqwest::Error) -> String {
    format!("{:#}", anyhow::Error::from(error.without_url()))
}
