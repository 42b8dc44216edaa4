//! Random histories, sent to strict providers of every protocol.

use fastrand::Rng;

use super::{
    strict::{Strict, WINDOW_BYTES},
    *,
};

const CONFIG: &str = r#"
    [providers.mock]
    max_retries = 1
    [models."mock/small"]
    context_window = 4000
    [agents.default]
    [agents.busy]
    instructions = "Be brief."
    tools = ["weather"]
    [tools.weather]
"#;

/// A model's name says what it does.
fn play(request: &Request) -> Reply {
    let ends = ["/completions", "/responses", "/messages", "Content"];
    let wire = Wire::ALL[ends.iter().position(|end| request.path.ends_with(end)).unwrap()];
    let in_path = || request.path.rsplit(['/', ':']).nth(1).unwrap();
    match request.json["model"].as_str().unwrap_or_else(in_path) {
        "silent" => Chat::new().hang(),
        "slow" => Chat::new().text("Half").hang(),
        "locked" => Reply::error(401, "No key"),
        "empty" => wire.says(" "),
        "busy" => wire.busy(),
        name => {
            name.parse().map_or_else(|_| wire.says("Fine"), |seed| Strict::new(seed).answer(wire, request))
        }
    }
}

fn attachment(rng: &mut Rng) -> Value {
    match rng.u8(..6) {
        0 => picture("corrupt.png"),
        1 => file("image/bmp", Some("scan.bmp"), b"BM\0\0scan"),
        2 => file("application/vnd.ms-excel", Some("sheet.xls"), b"\0\x01sheet"),
        3 => file("application/pdf", Some("report.pdf"), b"%PDF-1.7"),
        _ => picture(&format!("{}.png", rng.u16(..))),
    }
}

fn content(rng: &mut Rng) -> Value {
    match rng.u8(..12) {
        0..4 => json!([attachment(rng)]),
        4 => "long ".repeat(WINDOW_BYTES / 4).into(),
        5 if rng.bool() => "FORBIDDEN".into(),
        _ => format!("Note {}.", rng.u32(..)).into(),
    }
}

fn imported(rng: &mut Rng) -> Vec<Value> {
    let call = json!({"role": "assistant", "tool_calls": [{"id": "a.b", "name": "gone", "arguments": {}}]});
    let exchange = |_| match rng.u8(..5) {
        0 => vec![said("system", "A rule.")],
        1 => vec![said("assistant", "A greeting.")],
        2 => {
            let content = if rng.bool() { content(rng) } else { "".into() };
            vec![call.clone(), json!({"role": "tool", "tool_call_id": "a.b", "content": content})]
        }
        _ => vec![said("user", content(rng))],
    };
    (0..3).flat_map(exchange).collect()
}

async fn fork(app: &App, thread: &str, at: Value) -> String {
    id(&app.post(format!("/v1/threads/{thread}/fork"), at).await.expect(201))
}

async fn random_thread(app: &App, rng: &mut Rng) -> String {
    let mut thread = thread_of(app, &imported(rng)).await;
    for _ in 0..rng.u8(..6) {
        let provider = Wire::ALL[rng.usize(..4)].provider();
        let mut run = json!({"input": content(rng), "agent": "busy", "max_iterations": 1});
        run["model"] = match rng.u8(..10) {
            0 => {
                let message = said(["system", "assistant"][rng.usize(..2)], "An addition.");
                app.post(format!("/v1/threads/{thread}/messages"), message).await.expect(201);
                continue;
            }
            1 => {
                let messages = app.messages(&thread).await;
                let at = json!({"message_id": messages[rng.usize(..messages.len())]["id"]});
                // A fork between a call and its result may be refused.
                let fork = app.post(format!("/v1/threads/{thread}/fork"), at).await;
                thread = if fork.status == 201 { id(&fork.json()) } else { thread };
                continue;
            }
            step @ (2 | 3) => {
                let (model, event) =
                    [("mock/silent", "llm_request"), ("mock/slow", "llm_stream_chunk")][step as usize - 2];
                run["model"] = model.into();
                let mut stream = app.start_on(&thread, run).await;
                stream.until(event).await;
                app.cancel(&stream.run_id()).await;
                continue;
            }
            4 => format!("{provider}/locked"),
            5 => format!("{provider}/empty"),
            6 => "mock/small".into(),
            7 => format!("{provider}/fine"),
            _ => format!("{provider}/busy"),
        }
        .into();
        app.run_on(&thread, run).await;
    }
    thread
}

/// Each part of a user's or a tool's message is sent, parked, or named in a warning.
async fn assert_nothing_is_lost_in_silence(app: &App, thread: &str, run: &Answered, server: &Strict) {
    let is_cut = run.warnings.iter().any(|it| it.starts_with('m') && it.contains("refuses the thread"));
    let messages = app.messages(thread).await;
    let has_cause = server.has_window || messages.iter().any(|message| message["content"] == "FORBIDDEN");
    assert!(!is_cut || has_cause, "{server:?}: {:?}", run.warnings);
    let is_about_content = |warning: &String| warning.contains("left out") && !warning.contains("reasoning");
    assert_eq!(body(&run.request).contains("left out"), run.warnings.iter().any(is_about_content));
    for message in messages.iter().filter(|it| !is_cut && it["parked"] == false && it["role"] != "assistant")
    {
        for part in message["parts"].as_array().unwrap() {
            let sent = body(&run.request).contains(text(part.get("data").unwrap_or(&part["text"])));
            let block = format!("of {} (", text(&message["block_id"]));
            assert!(sent || run.warnings.iter().any(|it| it.contains(&block)), "{part}: {:?}", run.warnings);
        }
    }
}

/// `HISTORIES=500` tries more of them.
#[tokio::test]
async fn the_next_plain_message_is_answered_whatever_came_before() {
    on_all_protocols(CONFIG, async |app| {
        app.provider.respond(play);
        for seed in 0..std::env::var("HISTORIES").map_or(24, |count| count.parse().unwrap()) {
            let mut rng = Rng::with_seed(seed);
            let thread = random_thread(app, &mut rng).await;
            for wire in Wire::ALL {
                let (name, agent) = (rng.u64(..), ["default", "busy"][rng.usize(..2)]);
                let server = Strict::new(name);
                if agent == "busy" && server.no_system && !server.explains {
                    // It refuses the agent's instructions, which no guess may weaken.
                    continue;
                }
                let thread = fork(app, &thread, json!({})).await;
                println!("history {seed}, {wire:?}, {server:?}");
                let ask = json!({"input": "Hello?", "agent": agent, "model": format!("{}/{name}", wire.provider())});
                let run = answered(app, &thread, ask).await;
                assert!(run.calls <= if server.explains { 12 } else { 14 }, "{} calls", run.calls);
                assert_nothing_is_lost_in_silence(app, &thread, &run, &server).await;
            }
        }
    })
    .await;
}
