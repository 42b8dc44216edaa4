//! Why a call has come back without a result, and what it needs before it is made again.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::domain::{Json, Schema};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Suspension {
    /// The run's owner must connect an account.
    Authorization {
        credential: String,
        /// What the tool has found the owner's token to lack.
        #[serde(skip_serializing_if = "Option::is_none")]
        scope: Option<String>,
    },
    /// An MCP server has answered `input_required`.
    Elicitation {
        questions: Vec<Question>,
        /// The server's own, which it gets back with the answers.
        #[serde(skip_serializing_if = "Option::is_none")]
        request_state: Option<String>,
    },
}

/// What an MCP server asks of the user: to fill in a form, or to visit a URL.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Question {
    /// The server's name for it.
    pub key: String,
    pub message: String,
    /// The form, as a JSON Schema.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub schema: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// What a call that is made again brings to its MCP server.
#[derive(Clone, Debug, Default)]
pub struct Replies {
    /// By the questions' keys, in MCP's form.
    pub responses: Json,
    pub request_state: Option<String>,
    /// All that the call has asked so far, each with its response.
    pub given: Vec<(Question, Value)>,
}

/// A form's content with the defaults of the fields that it leaves out, or what is wrong with it.
pub fn filled_form(schema: &Json, mut content: Json) -> Result<Json, String> {
    let no_fields = Json::new();
    let fields = schema.get("properties").and_then(Value::as_object).unwrap_or(&no_fields);
    if let Some(name) = content.keys().find(|name| !fields.contains_key(*name)) {
        return Err(format!("the form has no field `{name}`"));
    }
    for (name, field) in fields {
        if let Some(default) = field.get("default").filter(|default| !default.is_null()) {
            content.entry(name).or_insert_with(|| default.clone());
        }
    }
    Schema::compile(&Value::Object(schema.clone()))?.check(&Value::Object(content.clone()))?;
    Ok(content)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_form_takes_its_defaults_and_only_its_own_fields() {
        let schema = json!({
            "type": "object", "required": ["name"],
            "properties": {"name": {"type": "string"}, "age": {"type": "integer", "default": 30}},
        });
        let fill = |content: Value| {
            filled_form(schema.as_object().unwrap(), content.as_object().unwrap().clone()).map(Value::Object)
        };
        assert_eq!(fill(json!({"name": "Ada"})), Ok(json!({"name": "Ada", "age": 30})));
        assert_eq!(fill(json!({"name": "Ada", "age": 7})), Ok(json!({"name": "Ada", "age": 7})));
        assert_eq!(fill(json!({"name": "Ada", "aeg": 7})), Err("the form has no field `aeg`".into()));
        assert!(fill(json!({})).unwrap_err().contains("name"));
    }
}
