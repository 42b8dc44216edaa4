//! Reading an answer, or why there was none.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use percent_encoding::percent_decode_str;
use regex::Regex;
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
    extended_filename(response.headers()).or_else(|| disposition_parameter(response.headers(), "filename"))
}

/// The parameter `filename*` of RFC 8187.
pub fn extended_filename(headers: &HeaderMap) -> Option<String> {
    let value = disposition_parameter(headers, "filename*")?;
    let (charset, rest) = value.split_once('\'')?;
    let (_language, name) = rest.split_once('\'').filter(|(_, name)| !name.is_empty())?;
    let bytes: Vec<u8> = percent_decode_str(name).collect();
    Some(Encoding::for_label(charset.as_bytes())?.decode(&bytes).0.into_owned())
}

fn disposition_parameter(headers: &HeaderMap, name: &str) -> Option<String> {
    static PARAMETER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"([^; =]+) *= *("[^"]*"|[^;]*)"#).expect("valid"));
    let disposition = String::from_utf8_lossy(headers.get(CONTENT_DISPOSITION)?.as_bytes());
    let found = PARAMETER.captures_iter(&disposition).find(|it| it[1].eq_ignore_ascii_case(name))?;
    Some(found[2].trim().trim_matches('"').into())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_its_name_in_any_form_of_the_header() {
        for (disposition, name) in [
            ("attachment; filename=a.txt; size=3", Some("a.txt")),
            (r#"attachment; FileName="a;b.txt""#, Some("a;b.txt")),
            (r#"attachment; filename="e.txt"; filename*=UTF-8''%C3%A9.txt"#, Some("é.txt")),
            (r#"attachment; filename="f.txt"; filename*=UTF-8''"#, Some("f.txt")),
            ("inline", None),
        ] {
            let response =
                http::Response::builder().header(CONTENT_DISPOSITION, disposition).body("").unwrap();
            assert_eq!(filename(&response.into()).as_deref(), name, "{disposition}");
        }
    }
}
