//! What a server says in `WWW-Authenticate` when it refuses a token (RFC 6750 and 9728).

use std::sync::LazyLock;

use http::{HeaderMap, header::WWW_AUTHENTICATE};
use regex::Regex;

const MAX_SCOPE_BYTES: usize = 2048;

static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,"]+))"#).expect("a valid pattern")
});

#[derive(Debug, Default, PartialEq)]
pub struct Challenge {
    pub resource_metadata: Option<String>,
    pub scope: Option<String>,
    pub lacks_scope: bool,
}

impl Challenge {
    pub fn of(headers: &HeaderMap) -> Self {
        let mut challenge = Self::default();
        let values = headers.get_all(WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok());
        for parameter in values.flat_map(|value| PARAMETER.captures_iter(value)) {
            let value = parameter.get(2).or(parameter.get(3)).map_or("", |value| value.as_str());
            match parameter[1].to_ascii_lowercase().as_str() {
                "resource_metadata" => challenge.resource_metadata = Some(value.into()),
                "scope" if (1..=MAX_SCOPE_BYTES).contains(&value.len()) => {
                    challenge.scope = Some(value.into())
                }
                "error" => challenge.lacks_scope = value == "insufficient_scope",
                _ => {}
            }
        }
        challenge
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_inside_a_quoted_text_is_text() {
        let header = r#"Bearer error=insufficient_scope, scope="a b", error_description="not \"scope=c\"""#;
        let headers = HeaderMap::from_iter([(WWW_AUTHENTICATE, header.parse().unwrap())]);
        let expected = Challenge { scope: Some("a b".into()), lacks_scope: true, resource_metadata: None };
        assert_eq!(Challenge::of(&headers), expected);
    }
}
