//! A pause as one thing to ask: a form, or a URL to visit. It does no I/O.

use serde_json::{Value, json};

use crate::domain::{Action, ActionType, Json, PendingAction, filled_form};

const YES: [&str; 7] = ["yes", "y", "ok", "approve", "approved", "accept", "done"];
const NO: [&str; 6] = ["no", "n", "deny", "denied", "decline", "reject"];

/// The actions of one pause, which are never none.
#[derive(Clone)]
pub struct Prompt(Vec<PendingAction>);

#[derive(Debug, PartialEq)]
pub enum Reply {
    /// With the form's values, if there is a form.
    Accept(Json),
    Decline,
}

impl Prompt {
    pub(super) fn new(pause: Vec<PendingAction>) -> Self {
        Self(pause)
    }

    pub fn actions(&self) -> &[PendingAction] {
        &self.0
    }

    /// Tells it from every other prompt of its run.
    pub fn key(&self) -> String {
        format!("{}-{}", self.0[0].tool_call_id, self.0[0].expires_at.0.timestamp_micros())
    }

    /// A sign-in ends its pause by itself, and needs no reply.
    pub fn is_sign_in(&self) -> bool {
        self.0[0].action_type == ActionType::Authorization
    }

    pub fn url(&self) -> Option<&str> {
        self.0[0].url.as_deref()
    }

    pub fn message(&self) -> String {
        let first = &self.0[0];
        match &first.message {
            Some(message) if self.is_sign_in() => message.clone(),
            // The user must know whose words these are.
            Some(message) => format!("{} asks: {message}", first.tool_name),
            None => self.0.iter().map(describe).collect::<Vec<_>>().join("\n"),
        }
    }

    /// A JSON Schema of flat fields. `None` if there is a URL instead.
    pub fn form(&self) -> Option<Json> {
        if self.0[0].message.is_some() {
            return self.0[0].schema.clone();
        }
        // Each field is required and has no default, so a client that accepts forms unseen approves nothing.
        let fields = self.fields().map(|(name, action)| {
            let (kind, verb) = if is_approval(action) { ("boolean", "Allow") } else { ("string", "The result of") };
            (name, json!({"type": kind, "title": format!("{verb} {}", action.tool_name), "description": describe(action)}))
        });
        let properties = Json::from_iter(fields);
        let required = Vec::from_iter(properties.keys());
        json!({"type": "object", "properties": properties, "required": required}).as_object().cloned()
    }

    fn fields(&self) -> impl Iterator<Item = (String, &PendingAction)> {
        (1..).zip(&self.0).map(|(number, action)| {
            let name = if is_approval(action) { "approve" } else { "result" };
            (if self.0.len() == 1 { name.into() } else { format!("{name}_{number}") }, action)
        })
    }

    /// The answers that a reply comes to, or what is wrong with it.
    pub fn answers(&self, reply: Reply) -> Result<Vec<Action>, String> {
        let Reply::Accept(content) = reply else { return Ok(self.0.iter().map(declined).collect()) };
        let Some(form) = self.form() else {
            return Ok(self
                .0
                .iter()
                .map(|action| Action { approved: Some(true), ..Action::to(action) })
                .collect());
        };
        let mut content = filled_form(&form, content)?;
        if self.0[0].schema.is_some() {
            return Ok(vec![Action {
                approved: Some(true),
                content: Some(content),
                ..Action::to(&self.0[0])
            }]);
        }
        let answer = |(name, action): (String, _)| match content.remove(&name) {
            Some(Value::Bool(approved)) => Action { approved: Some(approved), ..Action::to(action) },
            result => Action { result, ..Action::to(action) },
        };
        Ok(self.fields().map(answer).collect())
    }

    /// What a reply in words means, unless that is unclear.
    pub fn read_text(&self, text: &str) -> Option<Reply> {
        let form = self.form().unwrap_or_default();
        let fields = Vec::from_iter(form.get("properties").and_then(Value::as_object).into_iter().flatten());
        let accept_all = |value: Value| {
            Reply::Accept(fields.iter().map(|(name, _)| ((*name).clone(), value.clone())).collect())
        };
        let word = text.trim().trim_end_matches(['.', '!']).to_lowercase();
        let only_booleans = fields.iter().all(|(_, field)| field["type"] == "boolean");
        let is_one_question = only_booleans && (fields.len() <= 1 || self.0[0].schema.is_none());
        match (&fields[..], serde_json::from_str(text)) {
            (_, Ok(Value::Object(values)))
                if values.keys().all(|key| fields.iter().any(|(name, _)| *name == key)) =>
            {
                Some(Reply::Accept(values))
            }
            ([(_, field)], _) if field["type"] == "string" => Some(accept_all(text.into())),
            ([_], Ok(number @ Value::Number(_))) => Some(accept_all(number)),
            _ if NO.contains(&word.as_str()) => Some(Reply::Decline),
            _ if YES.contains(&word.as_str()) && is_one_question => Some(accept_all(true.into())),
            _ => None,
        }
    }
}

fn is_approval(action: &PendingAction) -> bool {
    action.action_type == ActionType::Approval
}

fn describe(action: &PendingAction) -> String {
    let call = format!("{} with {}", action.tool_name, json!(action.arguments));
    let reason = action.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    if is_approval(action) {
        format!("Allow the call to {call}{reason}?")
    } else {
        format!("What is the result of {call}?")
    }
}

fn declined(action: &PendingAction) -> Action {
    match action.action_type {
        ActionType::ClientTool => {
            Action { error: Some("the user gave no result".into()), ..Action::to(action) }
        }
        _ => Action { approved: Some(false), ..Action::to(action) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::service::segment::tests::logs::pending;

    fn prompt(kinds: &[ActionType]) -> Prompt {
        Prompt(
            kinds.iter().enumerate().map(|(index, kind)| pending(&format!("c{index}"), *kind, 1)).collect(),
        )
    }

    fn accept(content: Value) -> Reply {
        Reply::Accept(content.as_object().unwrap().clone())
    }

    #[test]
    fn one_form_answers_a_whole_pause_and_an_empty_one_approves_nothing() {
        let prompt = prompt(&[ActionType::Approval, ActionType::ClientTool, ActionType::Approval]);
        let gist = |reply| -> Result<Value, String> {
            Ok(prompt
                .answers(reply)?
                .iter()
                .map(|it| json!([it.approved, it.result, it.error.is_some()]))
                .collect())
        };
        let given = accept(json!({"approve_1": true, "result_2": "Oslo", "approve_3": false}));
        assert_eq!(
            gist(given),
            Ok(json!([[true, null, false], [null, "Oslo", false], [false, null, false]]))
        );
        assert_eq!(
            gist(Reply::Decline),
            Ok(json!([[false, null, false], [null, null, true], [false, null, false]]))
        );
        assert!(gist(accept(json!({}))).unwrap_err().contains("approve_1"));
    }

    #[test]
    fn words_count_only_if_they_are_clear() {
        let approvals = prompt(&[ActionType::Approval; 2]);
        assert_eq!(
            approvals.read_text(" Yes.\n"),
            Some(accept(json!({"approve_1": true, "approve_2": true})))
        );
        assert_eq!(approvals.read_text("no"), Some(Reply::Decline));
        assert_eq!(approvals.read_text("yes, but only the first"), None);
        let result = prompt(&[ActionType::ClientTool]);
        assert_eq!(result.read_text("no"), Some(accept(json!({"result": "no"}))));
        assert_eq!(
            result.read_text(r#"{"city": "Oslo"}"#),
            Some(accept(json!({"result": r#"{"city": "Oslo"}"#})))
        );
        assert_eq!(prompt(&[ActionType::Approval, ActionType::ClientTool]).read_text("yes"), None);
    }
}
