//! What tools keep and quote stays with whom it belongs to.

use super::*;
use crate::{
    deferred,
    mcp::fake::{Fake, TRANSPORTS, Transport, says},
    tools::outcome_of,
};

const KEY: &str = "the/operators+key";

/// A server that counts the calls that its process has had.
const COUNTER: &str = r#"
count=0
while read -r line; do
  id=${line#*\"id\":}
  case $line in
    *'"initialize"'*) result='{"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "n", "version": "1"}}' ;;
    *tools/list*) result='{"tools": [{"name": "count", "inputSchema": {}}]}' ;;
    *tools/call*) result="{\"content\": [{\"type\": \"text\", \"text\": \"$((++count)) $$\"}]}" ;;
    *) continue ;;
  esac
  echo "{\"jsonrpc\": \"2.0\", \"id\": ${id%%[,\}]*}, \"result\": $result}"
done"#;

fn counter(more: &str) -> String {
    format!(
        "[agents.default]\ntools = ['own']\n[mcp.own]\ncommand = {}\n{more}",
        json!(["bash", "-c", COUNTER])
    )
}

/// The count, and the id of the process.
async fn count(app: &App, name: &str) -> (u32, u32) {
    app.provider.push(Chat::new().call("own__count", json!({})));
    let events = end_user(app, name).start(hi()).await.finish().await;
    let (count, process) = text(&events.one("tool_result")["result"]).split_once(' ').unwrap();
    (count.parse().unwrap(), process.parse().unwrap())
}

#[tokio::test]
async fn each_owner_has_an_mcp_session_of_its_own_and_they_are_bounded() {
    with_customers(&counter("max_sessions = 2"), async |app| {
        let (_, of_alice) = count(app, "alice").await;
        let (first, of_bob) = count(app, "bob").await;
        assert_eq!((first, count(app, "alice").await), (1, (2, of_alice)));

        assert_eq!(count(app, "carol").await.0, 1);
        let is_gone = async || !std::path::Path::new(&format!("/proc/{of_bob}/fd/1")).exists();
        eventually("the least recently used process to end", is_gone).await;
        assert_eq!(count(app, "alice").await, (3, of_alice));
    })
    .await;
}

#[tokio::test]
async fn an_erasure_closes_the_owners_mcp_session_on_every_node() {
    with_customers(&counter(""), async |app| {
        assert_eq!([count(app, "alice").await.0, count(app, "bob").await.0], [1, 1]);
        let (_, of_alice) = count(app, "alice").await;
        let other = app.add_node().await;
        assert_eq!(other.with_key(ADMIN).delete("/v1/owners/jwt:alice").await.status, 204);
        let is_gone = async || !std::path::Path::new(&format!("/proc/{of_alice}/fd/1")).exists();
        eventually("the erased owner's process to end", is_gone).await;
        assert_eq!([count(app, "alice").await.0, count(app, "bob").await.0], [1, 2]);
    })
    .await;
}

#[tokio::test]
async fn owners_share_a_session_only_with_shared() {
    with_customers(&counter("shared = true"), async |app| {
        assert_eq!([count(app, "alice").await.0, count(app, "bob").await.0], [1, 2]);
    })
    .await;

    let fake = Fake::new(&["look"]).await;
    with_customers(&fake.config(Transport::Http, ""), async |app| {
        for name in ["alice", "bob", "alice"] {
            app.provider.push(Chat::new().call("fake__look", says("seen")));
            assert_eq!(
                end_user(app, name).start(hi()).await.finish().await.one("tool_result")["result"],
                "seen"
            );
        }
        assert_eq!(fake.received("initialize").len(), 3, "one for the list of tools, and one for each owner");
    })
    .await;
}

#[tokio::test]
async fn an_http_tools_result_does_not_show_the_operators_key() {
    let config = format!(
        "[limits]\ntool_result_bytes = 100\n[agents.default]\ntools = ['look']\n[tools.look]\nheaders = {{ Authorization = 'Bearer {KEY}', X-Plan = 'gold' }}"
    );
    scenario(&config, async |app| {
        app.tools.push(Reply::text(format!(r"gold {KEY} the\/operators+key the%2Foperators%2Bkey")));
        assert_eq!(outcome_of(app, "look", json!({})).await["result"], "gold [secret] [secret] [secret]");
        app.tools.push(Reply::text(format!("{}{KEY}", "x".repeat(90))));
        assert!(!outcome_of(app, "look", json!({})).await.to_string().contains("the/"));
    })
    .await;
}

#[tokio::test]
async fn nor_does_that_of_a_deferred_tool_an_mcp_server_or_a_remote_agent() {
    scenario(&deferred::config(""), async |app| {
        let (mut stream, callback) = deferred::waiting(app, app, "export").await;
        deferred::post(app, &callback, json!({"result": "with the-key-of-the-tool"})).await;
        assert_eq!(stream.finish().await.one("tool_result")["result"], "with [secret]");
    })
    .await;

    for transport in TRANSPORTS {
        let (fake, table) =
            (Fake::new(&["look"]).await, if transport == Transport::Http { "headers" } else { "env" });
        scenario(&fake.config(transport, &format!("{table} = {{ API_KEY = '{KEY}' }}")), async |app| {
            assert_eq!(
                outcome_of(app, "fake__look", says(&format!("with {KEY}"))).await["result"],
                "with [secret]"
            );
        })
        .await;
    }

    scenario(
        &format!("[agents.default]\nurl = '@TOOLS@/agent'\nheaders = {{ X-Key = '{KEY}' }}"),
        async |app| {
            let text =
                json!({"type": "TEXT_MESSAGE_CHUNK", "messageId": "1", "delta": format!("with {KEY}")});
            app.tools.push(
                Reply::sse()
                    .data(json!({"type": "RUN_STARTED"}))
                    .data(text)
                    .data(json!({"type": "RUN_FINISHED"})),
            );
            assert_eq!(app.run(hi()).await["output"], "with [secret]");
        },
    )
    .await;
}
