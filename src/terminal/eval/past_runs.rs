//! Makes trials of past runs, and finds where each differs from its original.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::Value;

use super::{
    report::Attempt,
    transcript::{Reach, Transcript},
    trials::{Candidate, PreparedCase, Standard},
};
use crate::{
    domain::{Input, MessageBody, RunStatus, ToolCall},
    terminal::{
        api::Api,
        output::{self, NOTICE, brief},
        runs::parse_filter,
        views::{Run, show_call},
    },
};

const NAME_CHARS: usize = 40;
const STEP_CHARS: usize = 300;

pub struct Original {
    run: Run,
    steps: Vec<MessageBody>,
    unanswered: Vec<String>,
}

#[derive(Serialize)]
pub struct Comparison {
    pub original_run_id: String,
    pub original_cost_usd: Option<f64>,
    pub cost_change_usd: Option<f64>,
    pub first_difference: Option<Difference>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Difference {
    /// Counts the model's answers, from 1.
    pub step: usize,
    pub was: String,
    pub now: String,
    /// The calls are the same, and only the final answer is worded differently.
    pub only_wording: bool,
}

/// Unless the filter has a `status`, only completed runs are taken.
pub async fn prepare(
    api: &Api,
    filter: &str,
    limit: usize,
    candidate: &Candidate<'_>,
) -> Result<Vec<PreparedCase>> {
    let mut query = parse_filter(filter)?;
    for (name, value) in [("status", "completed"), ("trial", "false")] {
        if query.iter().all(|(given, _)| *given != name) {
            query.push((name, value));
        }
    }
    let tenant = api.get::<Value>(&["me"], &[]).await?["tenant"].as_str().map(String::from);
    let mut runs = Vec::new();
    let mut has_skipped = false;
    let take = |json: Value| {
        let run = Run::of(&json)?;
        let is_clients = run.agent.is_some() && run.parent_run_id.is_none() && run.replay_of.is_none();
        has_skipped |= run.tenant != tenant;
        runs.extend((is_clients && run.status.has_ended() && run.tenant == tenant).then_some(run));
        Ok(runs.len() < limit)
    };
    api.walk(&["runs"], &query, take).await?;
    if has_skipped {
        output::remark(NOTICE, "warning: tenants' runs are left out; take one tenant's with --tenant");
    }
    ensure!(!runs.is_empty(), "--from-runs: no ended run fits this filter");

    let mut requests = HashMap::new();
    let mut prepared = Vec::new();
    for run in runs {
        let agent = run.agent.clone().unwrap_or_default();
        if !requests.contains_key(&agent) {
            requests.insert(agent.clone(), candidate.request(api, &agent).await?);
        }
        let mut request = requests[&agent].clone();
        request["from_run"] = run.id.as_str().into();
        let transcript = Transcript::read(api, &run, Reach::OwnTurn).await?;
        let steps = transcript.answers().cloned().collect();
        let unanswered = transcript.unanswered().collect();
        let input = run.input.as_ref().map(Input::text).unwrap_or_default();
        prepared.push(PreparedCase {
            name: format!("{} {}", run.id, brief(&input, NAME_CHARS)),
            source: api.link_to(&run.id),
            request,
            standard: Standard::PastRun(Box::new(Original { run, steps, unanswered })),
        });
    }
    Ok(prepared)
}

impl Original {
    /// Other calls fail the trial, and so does a worse ending. Other words do not, since models vary those.
    pub fn compare(&self, trial: &Run, transcript: &Transcript, attempt: &mut Attempt) {
        let difference = first_difference(&self.steps, &Vec::from_iter(transcript.answers().cloned()));
        if let Some(Difference { step, was, now, only_wording: false }) = &difference {
            attempt.failures.push(format!("step {step} differs: it was {was}, and is now {now}"));
        }
        attempt.failures.extend(transcript.unanswered().filter(|call| !self.unanswered.contains(call)));
        if trial.status != RunStatus::Completed || trial.shortfall() != self.run.shortfall() {
            attempt.failures.extend(trial.shortfall());
        }
        attempt.comparison = Some(Comparison {
            original_run_id: self.run.id.clone(),
            original_cost_usd: self.run.cost_usd,
            cost_change_usd: trial.cost_usd.zip(self.run.cost_usd).map(|(now, was)| now - was),
            first_difference: difference,
        });
    }
}

fn first_difference(was: &[MessageBody], now: &[MessageBody]) -> Option<Difference> {
    let count = was.len().max(now.len());
    let with_other_calls = (0..count).find(|&index| !has_same_calls(was.get(index), now.get(index)));
    let last_text = |steps: &[MessageBody]| steps.last().map(|body| body.text().trim().to_owned());
    let index = with_other_calls.or((last_text(was) != last_text(now)).then(|| count - 1))?;
    Some(Difference {
        step: index + 1,
        was: show_step(was.get(index)),
        now: show_step(now.get(index)),
        only_wording: with_other_calls.is_none(),
    })
}

/// The calls of one step run side by side, so their order does not count.
fn has_same_calls(was: Option<&MessageBody>, now: Option<&MessageBody>) -> bool {
    let Some((was, now)) = was.zip(now) else { return false };
    let count = |body: &MessageBody, call: &ToolCall| {
        body.tool_calls().filter(|other| other.name == call.name && other.arguments == call.arguments).count()
    };
    was.tool_calls().chain(now.tool_calls()).all(|call| count(was, call) == count(now, call))
}

fn show_step(step: Option<&MessageBody>) -> String {
    let Some(body) = step else { return "the run's end".into() };
    let calls = Vec::from_iter(body.tool_calls().map(show_call));
    match calls.is_empty() {
        true => format!("the answer \"{}\"", brief(&body.text(), STEP_CHARS)),
        false => format!("the call {}", brief(&calls.join(" and "), STEP_CHARS)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Part, Role};

    /// A step in capitals is an answer, and any other calls a tool for each of its letters.
    fn steps(script: &str) -> Vec<MessageBody> {
        let call = |name: char| Part::ToolCall {
            call: ToolCall { name: name.into(), ..ToolCall::default() },
            state: None,
        };
        let step = |step: &str| match step.starts_with(char::is_uppercase) {
            true => MessageBody::from_text(Role::Assistant, step),
            false => MessageBody::new(Role::Assistant, step.chars().map(call).collect()),
        };
        script.split_whitespace().map(step).collect()
    }

    #[test]
    fn the_first_step_with_other_calls_counts_and_then_the_wording() {
        let cases = [
            ("ab YES", "ba YES", None),
            ("", "", None),
            ("a YES", "a NO", Some((2, true))),
            ("a b YES", "a c NO", Some((2, false))),
            ("aa YES", "a YES", Some((1, false))),
            ("YES", "a YES", Some((1, false))),
            ("a YES", "a", Some((2, false))),
        ];
        for (was, now, expected) in cases {
            let found = first_difference(&steps(was), &steps(now)).map(|it| (it.step, it.only_wording));
            assert_eq!(found, expected, "{was} and {now}");
        }
    }
}
