//! Asks a run's hooks in order. Each gets what the one before has left, and the first `block` ends it.

use std::sync::Arc;

use serde_json::Value;

use super::{
    client::Client,
    question::{Details, Question, Subject, Topic},
};
use crate::{
    config::Release,
    domain::{HookAction, HookPoint, HookVerdict, Json},
};

#[derive(Default)]
pub struct Chain {
    pub(super) links: Vec<Link>,
    /// `None` if there is no hook.
    pub(super) subject: Option<Box<Subject>>,
}

pub(super) struct Link {
    pub client: Arc<Client>,
    pub is_of_parent: bool,
}

pub struct Checked<T> {
    pub verdicts: Vec<HookVerdict>,
    pub outcome: Outcome<T>,
}

pub enum Outcome<T> {
    Allowed,
    Replaced(T),
    /// By this verdict, which is also the last of the list.
    Blocked(HookVerdict),
}

impl Link {
    /// A hook that is on several of a topic's points is asked once.
    fn point_for(&self, topic: Topic) -> Option<HookPoint> {
        let points: &[HookPoint] = match topic {
            Topic::Input | Topic::ImportedCall => &[HookPoint::Input],
            Topic::ImportedResult => &[HookPoint::ToolResult, HookPoint::Input],
            Topic::ToolCall => &[HookPoint::ToolCall],
            Topic::ToolResult => &[HookPoint::ToolResult],
            // A sub-agent's answer is stored in its own thread before its parent gets it as a result.
            Topic::Answer if self.is_of_parent => &[HookPoint::Output, HookPoint::ToolResult],
            Topic::Answer => &[HookPoint::Output],
        };
        points.iter().copied().find(|point| self.client.points.contains(point))
    }
}

impl Chain {
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub fn checks(&self, topic: Topic) -> bool {
        self.links.iter().any(|link| link.point_for(topic).is_some())
    }

    /// One hook that wants the whole answer holds it back from all.
    pub fn releases_sentences(&self) -> bool {
        let mut checking = self.links.iter().filter(|link| link.point_for(Topic::Answer).is_some());
        checking.all(|link| link.client.release == Release::Sentence)
    }

    pub async fn check_text(&self, topic: Topic, text: &str, details: Details<'_>) -> Checked<String> {
        self.check(topic, || text.into(), details).await
    }

    pub async fn check_arguments(&self, tool: &str, call_id: &str, arguments: &Json) -> Checked<Json> {
        let details = Details { tool: Some(tool), tool_call_id: Some(call_id), ..Details::default() };
        self.check(Topic::ToolCall, || arguments.clone().into(), details).await
    }

    async fn check<T: serde::de::DeserializeOwned>(
        &self,
        topic: Topic,
        content: impl FnOnce() -> Value,
        details: Details<'_>,
    ) -> Checked<T> {
        let mut verdicts = Vec::new();
        let subject = match self.subject.as_deref() {
            Some(subject) if self.checks(topic) => subject,
            _ => return Checked { verdicts, outcome: Outcome::Allowed },
        };
        let mut content = content();
        let mut is_replaced = false;
        for link in &self.links {
            let Some(point) = link.point_for(topic) else { continue };
            let mut question = Question { topic, point, content: &content, details, subject };
            if topic == Topic::Answer && point == HookPoint::ToolResult {
                question.details.tool = subject.scope.agent.as_deref();
            }
            // Boxed, or every run's future would be large enough to hold this request.
            let (verdict, replacement) = Box::pin(link.client.ask(&question)).await;
            verdicts.push(verdict.clone());
            if verdict.action == HookAction::Block {
                return Checked { verdicts, outcome: Outcome::Blocked(verdict) };
            }
            if let Some(new) = replacement {
                content = new;
                is_replaced = true;
            }
        }
        if !is_replaced {
            return Checked { verdicts, outcome: Outcome::Allowed };
        }
        let new = serde_json::from_value(content).expect("the client has checked the replacement's type");
        Checked { verdicts, outcome: Outcome::Replaced(new) }
    }
}
