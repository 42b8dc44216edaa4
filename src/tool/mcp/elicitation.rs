//! Reads a server's `input_required`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use url::Url;

use crate::domain::{CallbackToken, Json, Question, Schema, to_stored};

const MAX_QUESTIONS: usize = 16;
/// Of the questions and the server's state together, all of which the run's log keeps.
const MAX_BYTES: usize = 256 * 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InputRequired {
    input_requests: Option<BTreeMap<String, InputRequest>>,
    request_state: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
enum InputRequest {
    #[serde(rename = "elicitation/create")]
    Elicitation { message: String, requested_schema: Option<Json>, url: Option<String> },
}

/// The server's questions, which may be none, and its state. The error is for the model.
pub fn read(result: Value) -> Result<(Vec<Question>, Option<String>), String> {
    let unusable = |cause: String| format!("the tool asks for input that Runwire cannot give: {cause}");
    if to_stored(&result).len() > MAX_BYTES {
        return Err(unusable(format!("its request is longer than {MAX_BYTES} bytes")));
    }
    let InputRequired { input_requests, request_state } =
        serde_json::from_value(result).map_err(|error| unusable(error.to_string()))?;
    let requests = input_requests.unwrap_or_default();
    if requests.len() > MAX_QUESTIONS {
        return Err(unusable(format!("it has more than {MAX_QUESTIONS} questions")));
    }
    if requests.is_empty() && request_state.is_none() {
        return Err(unusable("it does not say what it needs".into()));
    }
    let questions: Result<_, _> = requests.into_iter().map(question).collect();
    Ok((questions.map_err(unusable)?, request_state))
}

fn question((key, request): (String, InputRequest)) -> Result<Question, String> {
    let InputRequest::Elicitation { message, requested_schema: schema, url } = request;
    let message = CallbackToken::hide_all(message);
    match (schema, url) {
        (_, Some(url)) => {
            // A page will make a link of it.
            let url = Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let url = url.ok_or("its URL does not start with http:// or https://")?;
            Ok(Question { key, message, schema: None, url: Some(url.into()) })
        }
        (Some(schema), None) => {
            Schema::compile(&Value::Object(schema.clone())).map_err(|cause| format!("its form: {cause}"))?;
            Ok(Question { key, message, schema: Some(schema), url: None })
        }
        (None, None) => Err("it has neither a form nor a URL".into()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_forms_and_web_addresses_are_put_to_the_user() {
        let ask =
            |method, params| read(json!({"inputRequests": {"q": {"method": method, "params": params}}}));
        let elicit = |params| ask("elicitation/create", params);
        assert!(elicit(json!({"message": "Who?", "requestedSchema": {"type": "object"}})).is_ok());
        assert!(elicit(json!({"mode": "url", "message": "Pay", "url": "https://pay.example.com"})).is_ok());
        assert!(
            elicit(json!({"message": "Go", "url": "javascript:alert(1)"})).unwrap_err().contains("its URL")
        );
        assert!(
            elicit(json!({"message": "Who?", "requestedSchema": {"type": 7}}))
                .unwrap_err()
                .contains("its form")
        );
        assert!(ask("roots/list", json!({})).unwrap_err().contains("roots/list"));
        assert_eq!(read(json!({"requestState": "half"})), Ok((vec![], Some("half".into()))));
    }
}
