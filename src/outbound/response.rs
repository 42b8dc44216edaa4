//! Reading an answer, or why there was none.

use reqwest::{Response, header::CONTENT_TYPE};

/// Returns the media type in lower case and without parameters, or an empty string if there is none.
pub fn media_type(response: &Response) -> String {
    let label = response.headers().get(CONTENT_TYPE).and_then(|label| label.to_str().ok());
    label.and_then(|label| label.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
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
