//! Conversations through the AI SDK's, AG-UI's and OpenAI's protocols. A client that loses its stream
//! sends the same request again, to any node. The clients of MCP and A2A have files of their own.

use tokio::time::{sleep, timeout};

use super::{
    a2a,
    clients::{Witnessed, follow},
    hooks, mcp,
    tasks::Told,
    user::{RETRY_DELAY, User, despite_faults, is_for_another_node},
    workload,
};
use crate::support::*;

#[derive(Clone, Copy, Debug)]
pub enum Protocol {
    AiSdk,
    AgUi,
    Completions,
    Responses,
    Mcp,
    A2a,
}
use Protocol::*;

pub const PROTOCOLS: [Protocol; 6] = [AiSdk, AgUi, Completions, Responses, Mcp, A2a];

impl Protocol {
    fn can_do(self, task: &str) -> bool {
        match task {
            "locate" => matches!(self, Mcp | A2a),
            "escalate" => !matches!(self, Completions | Responses),
            "approval" => !matches!(self, Completions),
            _ => task != "read" && task != hooks::BLOCKED_TASK.0,
        }
    }
}

/// Up to three turns with one agent.
pub async fn converse(user: &mut User<'_>, protocol: Protocol) -> Vec<Witnessed> {
    let mut tasks = workload::tasks(user.round);
    let (chat, agent) = (user.random.u64(..).to_string(), user.random.choice(&tasks).unwrap().1);
    tasks.retain(|task| task.1 == agent && protocol.can_do(task.0));
    let (mut history, mut previous, mut witnessed) = (Vec::new(), Value::Null, Vec::<Witnessed>::new());
    loop {
        let task = *user.random.choice(&tasks).unwrap();
        // A history that is sent with another context starts another thread.
        let mut run = Witnessed { context: user.context(&chat), ..Witnessed::new(user, task) };
        let thread = witnessed.first().map(|first| first.thread.as_str());
        match protocol {
            AiSdk => run.shown = ai_sdk(user, &mut run, &chat).await,
            AgUi => run.shown = ag_ui(user, &mut run, &chat).await,
            Completions => run.shown = completion(user, &mut run, &mut history).await,
            Responses => run.shown = response(user, &mut run, &mut previous).await,
            Mcp => run.told = Some(Box::pin(mcp::call(user, &mut run, thread)).await),
            A2a => run.told = Some(Box::pin(a2a::ask(user, &mut run, &chat)).await),
        }
        assert!(witnessed.iter().all(|it| it.thread == run.thread), "{protocol:?} forked for {}", run.run);
        let has_failed = run.shown.is_none() && !matches!(run.told, Some(Told::Answer(_)));
        user.round.tally.checked(format!("answers through {protocol:?}"), usize::from(!has_failed));
        if has_failed {
            // After `answer_withdrawn` the run goes on, and may pause.
            follow(user, &mut run, None, None).await;
        }
        witnessed.push(run);
        if has_failed || witnessed.len() == 3 || !user.round.goes_on() {
            return witnessed;
        }
    }
}

async fn ai_sdk(user: &mut User<'_>, run: &mut Witnessed, chat: &str) -> Option<String> {
    let path = format!("/v1/agents/{}/ai-sdk?version=7", run.agent);
    let mut message =
        json!({"id": run.token, "role": "user", "parts": [{"type": "text", "text": run.input()}]});
    let (mut shown, mut step) = (String::new(), 0);
    loop {
        let mut approval = None;
        for chunk in exchange(user, run, &path, json!({"id": chat, "message": message})).await {
            match text(&chunk["type"]) {
                "start-step" => step = shown.len(),
                "text-delta" => shown += text(&chunk["delta"]),
                "reset-step" => shown.truncate(step),
                "tool-approval-request" => approval = Some(chunk["toolCallId"].clone()),
                "error" => return None,
                _ => {}
            }
        }
        let Some(call) = approval else { return Some(shown) };
        let part = json!({
            "type": "tool-deploy", "toolCallId": call, "state": "approval-responded", "input": {},
            "approval": {"id": call, "approved": !run.denies},
        });
        message = json!({"id": run.run, "role": "assistant", "parts": [part]});
    }
}

/// Keeps no messages, and loads them before each request.
async fn ag_ui(user: &mut User<'_>, run: &mut Witnessed, chat: &str) -> Option<String> {
    let path = format!("/v1/agents/{}/ag-ui", run.agent);
    let (mut shown, mut resume) = (String::new(), Vec::new());
    loop {
        let stored = user.insist(|node| node.get(format!("{path}/{chat}/messages"))).await.expect(200);
        let mut messages = stored["data"].as_array().unwrap().clone();
        if resume.is_empty() {
            messages.push(json!({"id": run.token, "role": "user", "content": run.input()}));
        }
        let attempt = user.random.u64(..).to_string();
        let body = json!({"threadId": chat, "runId": attempt, "messages": messages, "resume": resume});
        resume.clear();
        for event in exchange(user, run, &path, body).await {
            match text(&event["type"]) {
                "TEXT_MESSAGE_CONTENT" => shown += text(&event["delta"]),
                "MESSAGES_SNAPSHOT" => {
                    let turn =
                        event["messages"].as_array().unwrap().rsplit(|it| it["role"] == "user").next()?;
                    let answers = turn.iter().filter(|it| it["role"] == "assistant");
                    shown = answers.filter_map(|it| it["content"].as_str()).collect();
                }
                "RUN_ERROR" => return None,
                _ => {}
            }
            if let Some(id) = event["outcome"]["interrupts"][0]["id"].as_str() {
                resume.push(
                    json!({"interruptId": id, "status": "resolved", "payload": {"approved": !run.denies}}),
                );
            }
        }
        if resume.is_empty() {
            return Some(shown);
        }
    }
}

async fn completion(user: &mut User<'_>, run: &mut Witnessed, history: &mut Vec<Value>) -> Option<String> {
    history.push(json!({"role": "user", "content": run.input()}));
    let body = json!({"model": run.agent, "messages": history, "stream": true});
    let chunks = exchange(user, run, "/v1/chat/completions", body).await;
    let shown: String =
        chunks.iter().filter_map(|it| it["choices"][0]["delta"]["content"].as_str()).collect();
    history.push(json!({"role": "assistant", "content": shown}));
    chunks.last()?["error"].is_null().then_some(shown)
}

async fn response(user: &mut User<'_>, run: &mut Witnessed, previous: &mut Value) -> Option<String> {
    let (mut input, mut shown) = (json!(run.input()), String::new());
    loop {
        let body =
            json!({"model": run.agent, "input": input, "previous_response_id": previous, "stream": true});
        let events = exchange(user, run, "/v1/responses", body).await;
        assert!(events.iter().zip(0..).all(|(it, number)| it["sequence_number"] == number), "{events:?}");
        let deltas = events.iter().filter(|event| event["type"] == "response.output_text.delta");
        shown.extend(deltas.map(|event| text(&event["delta"])));
        let response = &events.last().filter(|event| event["type"] == "response.completed")?["response"];
        *previous = response["id"].clone();
        let output = response["output"].as_array().unwrap();
        let Some(request) = output.iter().find(|item| item["type"] == "mcp_approval_request") else {
            return Some(shown);
        };
        input = json!([{"type": "mcp_approval_response", "approval_request_id": id(request), "approve": !run.denies}]);
    }
}

/// Sends a request until one copy's stream has come whole, and returns that. All must name the same run.
async fn exchange(user: &mut User<'_>, run: &mut Witnessed, path: &str, body: Value) -> Vec<Value> {
    let (key, what) = (user.random.u64(..).to_string(), format!("{path} to answer {body:.600}"));
    let attempts = async {
        loop {
            let mut request = user.any_node().post(path, body.clone()).header("idempotency-key", &key);
            if user.claims.is_none() {
                request = request.header("runwire-context", run.context.to_string());
            }
            match timeout(user.patience, request.try_stream()).await {
                Ok(Ok(Ok(mut stream))) if stream.header("runwire-run-id").is_some() => {
                    assert!(run.run.is_empty() || run.run == stream.run_id(), "a second run for {body}");
                    (run.run, run.thread) = (stream.run_id(), stream.thread_id());
                    while let Ok(frame) = timeout(user.patience, stream.next_frame()).await {
                        match frame {
                            Some(frame) if frame.raw.contains("the stream ended before its run did") => break,
                            Some(_) => {}
                            None if stream.broken => break,
                            None => return stream.events(),
                        }
                    }
                }
                // A copy can meet an earlier one that is still being stored. OpenAI's SDKs retry a 409 too.
                Ok(Ok(Err(response))) if response.status == 409 => user.round.tally.note("request met a 409"),
                Ok(Ok(Err(response))) => assert!(is_for_another_node(&response), "{response:?} to {body}"),
                _ => {}
            }
            sleep(RETRY_DELAY).await;
        }
    };
    despite_faults(&what, attempts).await
}
