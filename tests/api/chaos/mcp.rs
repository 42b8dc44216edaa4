//! A client of Runwire's `/mcp`, in the revision 2025-11-25. It resumes a broken call on any node, and repeats one
//! of which it has had no event.

use tokio::time::{sleep, timeout};

use super::{
    clients::Witnessed,
    tasks::{self, Told},
    user::{RETRY_DELAY, User, despite_faults, is_for_another_node},
};
use crate::support::*;

const VERSION: &str = "2025-11-25";

/// `thread` is that of an earlier call.
pub async fn call(user: &mut User<'_>, run: &mut Witnessed, thread: Option<&str>) -> Told {
    let session = begin_session(user).await;
    let with_context = tasks::with_context(user, run);
    let in_session = |node: &Client| {
        with_context(node)
            .with_header("mcp-session-id", &session)
            .with_header("mcp-protocol-version", VERSION)
    };
    let params = json!({"name": run.agent, "arguments": {"input": run.input(), "thread_id": thread}});
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});

    let mut cursor = None;
    let attempts = async {
        loop {
            let mut response =
                attempt(user, run, &in_session, &request, &mut cursor).await.unwrap_or_default();
            if response["result"]["structuredContent"].is_object() {
                return response["result"].take();
            }
            assert!(response.is_null() || tasks::is_for_another_node(&response), "{response} to {request}");
            sleep(RETRY_DELAY).await;
        }
    };
    let result = despite_faults("an MCP call to end", attempts).await;
    let content = &result["structuredContent"];
    run.run = text(&content["run_id"]).into();
    run.thread = text(&content["thread_id"]).into();
    if result["isError"] == true { Told::Failure } else { Told::Answer(text(&content["output"]).into()) }
}

async fn begin_session(user: &mut User<'_>) -> String {
    let client = json!({"name": "chaos", "version": "1"});
    let params =
        json!({"protocolVersion": VERSION, "capabilities": {"elicitation": {}}, "clientInfo": client});
    let request = json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params});
    let greeting = user.insist(|node| node.post("/mcp", request.clone())).await;
    greeting.header("mcp-session-id").unwrap_or_else(|| panic!("no session in {greeting:?}")).into()
}

/// Returns the JSON-RPC response, unless the connection has ended or fallen silent before it.
async fn attempt(
    user: &mut User<'_>,
    run: &Witnessed,
    in_session: &impl Fn(&Client) -> Client,
    request: &Value,
    cursor: &mut Option<String>,
) -> Option<Value> {
    let node = in_session(&user.any_node());
    let call = match cursor {
        Some(cursor) => node.get("/mcp").header("last-event-id", cursor),
        None => node.post("/mcp", request.clone()),
    };
    let mut stream = match timeout(user.patience, call.try_stream()).await.ok()?.ok()? {
        Ok(stream) => stream,
        Err(response) if is_for_another_node(&response) => return None,
        Err(response) => return Some(response.json()),
    };
    loop {
        let frame = timeout(user.patience, stream.next_frame()).await.ok()??;
        *cursor = frame.id.or(cursor.take());
        if frame.json["method"] == "elicitation/create" {
            answer(user, run, in_session, &frame.json).await;
        } else if frame.json["id"] == request["id"] {
            return Some(frame.json);
        }
    }
}

async fn answer(
    user: &mut User<'_>,
    run: &Witnessed,
    in_session: &impl Fn(&Client) -> Client,
    asked: &Value,
) {
    let content = match asked["params"]["requestedSchema"]["properties"].get("approve") {
        Some(_) => json!({"approve": !run.denies}),
        None => json!({"result": format!("/locate {}", run.token)}),
    };
    let body =
        json!({"jsonrpc": "2.0", "id": asked["id"], "result": {"action": "accept", "content": content}});
    let response = user.insist(|node| in_session(node).post("/mcp", body.clone())).await;
    // An earlier copy may have been stored without our hearing of it.
    assert!([202, 409].contains(&response.status), "{}", response.text());
}
