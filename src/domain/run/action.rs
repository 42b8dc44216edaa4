//! What a paused run waits for, and the answers it gets.

use chrono::DateTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::domain::{HookVerdict, Json, RunId, Timestamp, ToolCall, keep_null};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionType {
    Approval,
    ClientTool,
    /// The user must connect an account, at `url`.
    Authorization,
    /// An MCP server asks the user to fill in the form in `schema`, or to visit `url`.
    Elicitation,
}

/// Who may answer an approval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Approver {
    /// The run's owner, an end user too.
    #[default]
    Owner,
    /// Only the holder of one of the operator's keys.
    Backend,
    /// Only an admin: of the owner's tenant, or the operator's.
    TenantAdmin,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PendingAction {
    pub tool_call_id: String,
    pub tool_name: String,
    #[schema(value_type = Object)]
    pub arguments: Json,
    #[serde(rename = "type")]
    pub action_type: ActionType,
    /// Left out if it is `owner`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approver: Option<Approver>,
    /// Why a hook has asked for this approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// With an authorization or an elicitation: what to tell the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Where the user is to go, in a browser.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The form of an elicitation, as a JSON Schema.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub schema: Option<Json>,
    /// The credential that an authorization is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credential: Option<String>,
    /// What the tool has found that credential's token to lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// The id that a remote agent gave its interrupt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interrupt_id: Option<String>,
    /// The run of the sub-agent that waits. Left out for the run's own action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// That sub-agent's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    pub expires_at: Timestamp,
}

impl PendingAction {
    pub fn new(call: ToolCall, action_type: ActionType, expires_at: Timestamp) -> Self {
        Self {
            tool_call_id: call.id,
            tool_name: call.name,
            arguments: call.arguments,
            action_type,
            approver: None,
            reason: None,
            message: None,
            url: None,
            schema: None,
            credential: None,
            scope: None,
            interrupt_id: None,
            run_id: None,
            agent: None,
            expires_at,
        }
    }

    /// Its id in a protocol that can ask for nothing but an approval. A sign-in ends by itself and a question may follow
    /// another, so their ids name their pause, and a late answer cannot count for the call's next one.
    pub fn approval_id(&self) -> String {
        match self.action_type {
            ActionType::Approval | ActionType::ClientTool => self.tool_call_id.clone(),
            ActionType::Authorization | ActionType::Elicitation => {
                format!("{}{PAUSE_MARK}{}", self.tool_call_id, self.expires_at.0.timestamp_millis())
            }
        }
    }
}

const PAUSE_MARK: &str = "_until_";

/// The call that a [`PendingAction::approval_id`] is of, and the expiry of its pause if it names one.
pub fn split_approval_id(id: &str) -> (&str, Option<Timestamp>) {
    let named = id.rsplit_once(PAUSE_MARK).and_then(|(call, millis)| {
        Some((call, Some(Timestamp(DateTime::from_timestamp_millis(millis.parse().ok()?)?))))
    });
    named.unwrap_or((id, None))
}

/// When a pause expires, which also tells it from the other pauses of its run.
pub fn pause_expiry(actions: &[PendingAction]) -> Option<Timestamp> {
    actions.first().map(|action| action.expires_at)
}

/// A run's pending actions, by the pause that they belong to: its own, or one for each sub-agent.
pub fn pauses(actions: &[PendingAction]) -> impl Iterator<Item = &[PendingAction]> {
    actions.chunk_by(|one, next| one.run_id == next.run_id)
}

/// The answer to one pending action: `result` or `error` for a client tool, and `approved` for any other.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub tool_call_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approved: Option<bool>,
    /// With an approval: run the tool with these instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub arguments: Option<Json>,
    /// With a denial: what the model is told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// With an elicitation that is approved: the values of its form.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub content: Option<Json>,
    /// That of the pending action. With it, a repeated request cannot answer a later pause of the same call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Timestamp>,
    /// Any JSON. The model sees a string as it is, and anything else serialized.
    #[serde(default, deserialize_with = "keep_null", skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// With authentication on, the server puts here the name of the key, or the owner that has answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered_by: Option<String>,
    /// What the hooks have decided about this answer. The server sets it, and the run turns it into events.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(ignore)]
    pub verdicts: Vec<HookVerdict>,
}

impl Action {
    /// An answer to `pending` that says nothing yet.
    pub fn to(pending: &PendingAction) -> Self {
        Self {
            tool_call_id: pending.tool_call_id.clone(),
            expires_at: Some(pending.expires_at),
            ..Self::default()
        }
    }
}
