//! What the runs do. An input is `TASK TOKEN`; the token goes into each call and answer, so that the
//! verdict can trace them to their run.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::{Round, commands, credentials, hooks, memory, summaries, tools::MCP_TOOL, webhooks, workspaces};
use crate::{mcp::fake, support::*};

/// Each with its agent.
const TASKS: [(&str, &str); 22] = [
    ("talk", "default"),
    ("tools", "default"),
    ("approval", "default"),
    ("delegate", "default"),
    ("escalate", "default"),
    ("ramble", "default"),
    ("remember", "default"),
    ("read", "default"),
    ("tools", "tenant"),
    ("approval", "tenant"),
    ("defer", "clerk"),
    ("contacts", "clerk"),
    ("locate", "clerk"),
    ("post", "clerk"),
    ("talk", "remote"),
    ("talk", "remote-once"),
    ("ramble", "default"),
    workspaces::TASK,
    commands::TASK,
    commands::TASK,
    hooks::TASK,
    hooks::BLOCKED_TASK,
];

/// The tasks that this machine can do.
pub fn tasks(round: &Round) -> Vec<(&'static str, &'static str)> {
    TASKS.into_iter().filter(|task| *task != commands::TASK || round.sandbox.is_some()).collect()
}

const STEP: Duration = Duration::from_millis(25);
/// How long the model takes over the task `linger`. That is longer than a node drains.
pub const LINGER: Duration = Duration::from_secs(3);

pub fn answer(token: &str) -> String {
    format!("This is the whole answer to {token}")
}

pub fn steering(token: &str) -> String {
    format!("steer {token}")
}

pub fn file_content(token: &str) -> String {
    format!("These are the contents of {token}\n")
}

/// The task and token of an input or a message's content, which notes or a file may precede.
pub fn task_of(content: &Value) -> (&str, &str) {
    let last = content.as_array().map_or(content, |parts| &parts.last().unwrap()["text"]);
    text(last).rsplit('\n').next().unwrap().split_once(' ').unwrap_or_else(|| panic!("no task in {content}"))
}

pub fn script(app: &App) {
    let requests = AtomicU64::new(1);
    app.provider.respond(move |request| match requests.fetch_add(1, Ordering::Relaxed) % 40 {
        0 => Chat::new().text("This breaks ").pause(STEP).unfinished().cut(),
        _ if asked(request).0 == "hang" => Chat::new().text("Well").hang(),
        _ => reply(request).usage(prompt_tokens(request), 10).into(),
    });
    app.tools.respond(|request| {
        let slowly = Reply::text("").pause(STEP * 6);
        slowly.bytes(format!("{} {}", request.path, text(&request.json["token"])))
    });
    app.tools.on("/export", |_| Reply::status(202).pause(STEP));
    app.tools.on("/remote", remote_reply);
    app.tools.on("/remote-once", remote_reply);
    let books = Mutex::new(fake::State { tools: vec![fake::tool("post")], ..Default::default() });
    app.tools.on("/mcp", move |request| match request.json["params"]["arguments"]["token"].as_str() {
        Some(token) => {
            let result = json!({"content": [{"type": "text", "text": format!("/{MCP_TOOL} {token}")}]});
            Reply::sse()
                .pause(STEP * 6)
                .data(json!({"jsonrpc": "2.0", "id": request.json["id"], "result": result}))
        }
        None => fake::over_http(&mut books.lock(), request),
    });
    credentials::script(app);
    webhooks::script(app);
    hooks::script(app, STEP * 2);
}

fn prompt_tokens(request: &Request) -> u64 {
    request.body.len() as u64 / 4
}

/// The task and token of a request to a model.
pub fn asked(request: &Request) -> (&str, &str) {
    if request.json["model"] == "curator" {
        return ("curate", "");
    }
    task_of(&request.messages().iter().rfind(|message| message["role"] == "user").unwrap()["content"])
}

fn reply(request: &Request) -> Chat {
    let (task, token) = asked(request);
    let (chat, arguments) = (Chat::new().pause(STEP), json!({"token": token}));
    match task {
        _ if request.json["model"] == "namer" => spell(chat, &format!("About {token}")),
        "curate" => chat.pause(STEP * 5).text("m2"),
        summaries::TASK => spell(chat, &summaries::write(request, prompt_tokens(request))),
        "hush" => Chat::new().text("Bye"),
        "linger" => spell((0..30).fold(chat, |chat, _| chat.text("la ").pause(LINGER / 30)), &answer(token)),
        // Goes on for a minute, unless it is cancelled.
        "drone" => spell((0..600).fold(chat, |chat, _| chat.text("la ").pause(STEP * 4)), &answer(token)),
        "remember" => memory::reply(chat, request, token),
        _ if request.last_message()["role"] == "tool" => spell(chat, &answer(token)),
        "tools" => spell(chat, "On it").call("charge", arguments.clone()).call("lookup", arguments),
        "approval" => chat.call("deploy", arguments.clone()).call("charge", arguments),
        "delegate" => chat.call("helper", json!({"input": format!("tools {token}")})),
        "escalate" => chat.call("helper", json!({"input": format!("approval {token}")})),
        "write" => workspaces::calls(chat, token),
        "command" | "toil" => commands::call(task, token),
        hooks::CLEANED_TASK => hooks::calls(chat, token),
        "blurt" => hooks::blocked_answer(chat, STEP * 4),
        "defer" => chat.call("export", arguments),
        "contacts" | "locate" => chat.call(task, arguments),
        "post" => chat.call(MCP_TOOL, arguments),
        "read" if !request.last_message().to_string().contains(file_content(token).trim()) => {
            chat.text("The file is missing")
        }
        // Fills the window, so that the thread's next run has to prune.
        "ramble" => spell(chat.text(&"la ".repeat(4000)), &answer(token)),
        _ => spell(chat, &answer(token)),
    }
}

fn spell(chat: Chat, text: &str) -> Chat {
    text.split_inclusive(' ').fold(chat, |chat, word| chat.text(word).pause(STEP))
}

fn remote_reply(request: &Request) -> Reply {
    let id = format!("answer-{}", fastrand::u64(..));
    let chunk = |word| json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": id, "delta": word});
    let (answer, start) = (answer(asked(request).1), Reply::sse().data(json!({"type": "RUN_STARTED"})));
    let usage = json!([{"provider": "acme", "model": "big", "inputTokens": 7, "outputTokens": 3}]);
    let words = answer.split_inclusive(' ').fold(start, |reply, word| reply.data(chunk(word)).pause(STEP));
    words.data(json!({"type": "RUN_FINISHED", "usage": usage}))
}
