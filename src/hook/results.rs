//! Has a call's result checked, in each of the forms that it comes in.

use serde_json::json;

use super::{Chain, Checked, Details, Outcome, PARAGRAPH, Topic, join_text, replace_text};
use crate::{
    domain::{CallOutcome, HookVerdict, Question, Suspension, ToolErrorCode},
    tool::{CallResult, ToolFailure},
};

impl Chain {
    /// An error is checked too, since it may quote the tool.
    pub async fn check_result_text(
        &self,
        tool: &str,
        call_id: &str,
        text: &str,
        is_error: bool,
    ) -> Checked<String> {
        let details = Details {
            tool: Some(tool),
            tool_call_id: Some(call_id),
            is_error: Some(is_error),
            ..Details::default()
        };
        self.check_text(Topic::ToolResult, text, details).await
    }

    /// Changes `result` to what may be stored.
    pub async fn check_result(&self, tool: &str, call_id: &str, result: &mut CallResult) -> Vec<HookVerdict> {
        if !self.checks(Topic::ToolResult) {
            return Vec::new();
        }
        if let Err(ToolFailure { suspension: Some(cause), .. }) = result
            && let Suspension::Elicitation { questions, .. } = &mut **cause
        {
            let mut verdicts = Vec::new();
            if let Err(refusal) = self.check_questions(tool, call_id, questions, &mut verdicts).await {
                *result = Err(ToolFailure::new(ToolErrorCode::Blocked, refusal));
            }
            return verdicts;
        }
        let text = match result {
            Ok(parts) => join_text(parts, PARAGRAPH),
            Err(failure) => failure.message.clone(),
        };
        let Checked { verdicts, outcome } =
            self.check_result_text(tool, call_id, &text, result.is_err()).await;
        match (outcome, &mut *result) {
            (Outcome::Allowed, _) => {}
            (Outcome::Replaced(new), Ok(parts)) => replace_text(parts, &new, PARAGRAPH),
            (Outcome::Replaced(new), Err(failure)) => failure.message = new,
            (Outcome::Blocked(verdict), _) => {
                *result = Err(ToolFailure::new(ToolErrorCode::Blocked, verdict.refusal()))
            }
        }
        verdicts
    }

    /// A question is what its tool has answered. The error is what the model is told instead.
    async fn check_questions(
        &self,
        tool: &str,
        call_id: &str,
        questions: &mut [Question],
        verdicts: &mut Vec<HookVerdict>,
    ) -> Result<(), String> {
        for question in questions {
            let text = json!(question).to_string();
            let checked = self.check_result_text(tool, call_id, &text, false).await;
            verdicts.extend(checked.verdicts);
            match checked.outcome {
                Outcome::Allowed => {}
                Outcome::Replaced(new) => {
                    let is_same_kind = |new: &Question| {
                        new.url.is_some() == question.url.is_some()
                            && new.schema.is_some() == question.schema.is_some()
                    };
                    let new = serde_json::from_str(&new).ok().filter(is_same_kind);
                    let new = new.ok_or("a hook has replaced the tool's question with what is none")?;
                    *question = Question { key: question.key.clone(), ..new };
                }
                Outcome::Blocked(verdict) => return Err(verdict.refusal()),
            }
        }
        Ok(())
    }

    /// What may be stored of a deferred call's outcome, with the verdicts inside.
    pub async fn check_outcome(&self, tool: &str, call_id: &str, mut outcome: CallOutcome) -> CallOutcome {
        let (text, is_error) = match &mut outcome {
            CallOutcome::Result(text) => (text, false),
            CallOutcome::Error { message, .. } => (message, true),
            CallOutcome::Checked { .. } => return outcome,
        };
        let checked = self.check_result_text(tool, call_id, text, is_error).await;
        match checked.outcome {
            Outcome::Allowed if checked.verdicts.is_empty() => return outcome,
            Outcome::Allowed => {}
            Outcome::Replaced(new) => *text = new,
            Outcome::Blocked(verdict) => {
                outcome = CallOutcome::Error { code: ToolErrorCode::Blocked, message: verdict.refusal() }
            }
        }
        CallOutcome::Checked { outcome: Box::new(outcome), verdicts: checked.verdicts }
    }
}
