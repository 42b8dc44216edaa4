//! What the runs do. An input is `TASK TOKEN`; the token goes into each call and answer, so that the
//! verdict can trace them to their run.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::support::*;

pub const TASKS: [&str; 8] =
    ["talk", "tools", "approval", "delegate", "tools", "escalate", "ramble", "remember"];

pub const CONFIG: &str = r#"
    [server]
    lease_secs = 1
    drain_secs = 1

    [limits]
    runs_per_minute = 1000000
    schedules_per_owner = 1000000
    memories_per_owner = 10000

    [models."mock/model"]
    context_window = 4000

    [agents.default]
    tools = ["charge", "lookup", "deploy"]
    subagents = ["helper"]
    memory = true
    pruner = { enabled = true, curator = "mock/curator" }

    [agents.helper]
    tools = ["charge", "lookup", "deploy"]

    [tools.charge]
    [tools.lookup]
    idempotent = true
    [tools.deploy]
    approval = true
"#;

pub const OLDER_CONFIG: &str = "[server]\nlease_secs = 1\ndrain_secs = 1";

const STEP: Duration = Duration::from_millis(25);

pub fn answer(token: &str) -> String {
    format!("This is the whole answer to {token}")
}

pub fn steering(token: &str) -> String {
    format!("steer {token}")
}

pub fn script(app: &App) {
    let requests = AtomicU64::new(1);
    app.provider.respond(move |request| match requests.fetch_add(1, Ordering::Relaxed) % 40 {
        0 => Chat::new().text("This breaks ").pause(STEP).unfinished().cut(),
        _ => reply(request).usage(request.body.len() as u64 / 4, 10).into(),
    });
    app.tools.respond(|request| {
        let slowly = Reply::text("").pause(STEP * 6);
        slowly.bytes(format!("{} {}", request.path, text(&request.json["token"])))
    });
}

fn reply(request: &Request) -> Chat {
    if request.json["model"] == "curator" {
        return Chat::new().pause(STEP * 6).text("m2");
    }
    let input = request.messages().iter().rfind(|message| message["role"] == "user").unwrap();
    let (task, token) = text(&input["content"]).rsplit('\n').next().unwrap().split_once(' ').unwrap();
    let (chat, arguments) = (Chat::new().pause(STEP), json!({"token": token}));
    match task {
        "remember" => super::memory::reply(chat, request, token),
        _ if request.last_message()["role"] == "tool" => spell(chat, &answer(token)),
        "tools" => spell(chat, "On it").call("charge", arguments.clone()).call("lookup", arguments),
        "approval" => chat.call("deploy", arguments.clone()).call("charge", arguments),
        "delegate" => chat.call("helper", json!({"input": format!("tools {token}")})),
        "escalate" => chat.call("helper", json!({"input": format!("approval {token}")})),
        // Fills the window, so that the thread's next run has to prune.
        "ramble" => spell(chat.text(&"la ".repeat(4000)), &answer(token)),
        _ => spell(chat, &answer(token)),
    }
}

fn spell(chat: Chat, text: &str) -> Chat {
    text.split_inclusive(' ').fold(chat, |chat, word| chat.text(word).pause(STEP))
}
