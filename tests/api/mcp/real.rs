//! The reference servers, at the versions that tests/mcp pins.

use std::{fs, net::TcpListener, os::fd::OwnedFd, process::Stdio};

use tokio::process::{Child, Command};

use super::listing::tools_of_a_run;
use crate::{
    support::*,
    tools::{assert_error, outcome_of},
};

const PACKAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mcp/node_modules/@modelcontextprotocol");

/// The test owns the socket, so the server listens on loopback only, and keeps its port across a restart.
const LISTEN_ON_STDIN: &str = "
    import { Server } from 'node:http';
    const listen = Server.prototype.listen;
    Server.prototype.listen = function () { return listen.call(this, { fd: 0 }); };
    await import(process.argv[1]);
";

fn everything_on(listener: &TcpListener) -> Child {
    Command::new("node")
        .args(["--input-type=module", "-e", LISTEN_ON_STDIN])
        .arg(format!("{PACKAGES}/server-everything/dist/transports/streamableHttp.js"))
        .stdin(OwnedFd::from(listener.try_clone().unwrap()))
        .stdout(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .unwrap()
}

async fn ready(app: &App) -> Vec<String> {
    eventually("the server's tools", async || tools_of_a_run(app, app).await.1.is_empty()).await;
    tools_of_a_run(app, app).await.0
}

async fn try_everything(app: &App) {
    assert!(ready(app).await.len() > 10);
    assert_eq!(outcome_of(app, "all__echo", json!({"message": "héllo"})).await["result"], "Echo: héllo");
    assert_error(&outcome_of(app, "all__get-sum", json!({"a": "one"})).await, "invalid_arguments", "/a");

    let weather = outcome_of(app, "all__get-structured-content", json!({"location": "Chicago"})).await;
    assert!(serde_json::from_str::<Value>(text(&weather["result"])).unwrap()["temperature"].is_number());
    outcome_of(app, "all__get-tiny-image", json!({})).await;
    assert_contains(app.provider.requests().pop().unwrap().json.to_string(), "data:image/png;base64,iVBOR");

    app.provider
        .push(Chat::new().call("all__trigger-long-running-operation", json!({"duration": 0.3, "steps": 3})));
    let events = app.start(json!({"input": "Go"})).await.finish().await;
    assert_eq!(pluck(events.of("tool_progress"), "progress"), json!([1.0, 2.0, 3.0]));

    let mut stream = start_a_long_call(app).await;
    app.cancel(&stream.run_id()).await;
    assert_eq!(stream.until("tool_error").await["code"], "cancelled");
    assert_eq!(outcome_of(app, "all__echo", json!({"message": "on"})).await["result"], "Echo: on");
}

async fn start_a_long_call(app: &App) -> Stream {
    let arguments = json!({"duration": 600, "steps": 3000});
    app.provider.push(Chat::new().call("all__trigger-long-running-operation", arguments));
    let mut stream = app.start(json!({"input": "Go"})).await;
    stream.until("tool_progress").await;
    stream
}

#[tokio::test]
#[ignore = "needs node, and `npm ci` in tests/mcp"]
async fn server_everything_over_stdio() {
    let command = json!(["node", format!("{PACKAGES}/server-everything/dist/index.js")]);
    let config =
        format!("[agents.default]\ntools = [\"all\"]\n[mcp.all]\ncommand = {command}\nenv = {{ A = \"b\" }}");
    scenario(&config, async |app| {
        try_everything(app).await;
        let env = outcome_of(app, "all__get-env", json!({})).await;
        let env: Value = serde_json::from_str(text(&env["result"])).unwrap();
        assert_eq!(env, json!({"A": "b", "PATH": std::env::var("PATH").unwrap()}));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs node, and `npm ci` in tests/mcp"]
async fn server_everything_over_http_and_across_its_restart() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut server = everything_on(&listener);
    let url = format!("http://{}/mcp?key=the-key-in-the-url", listener.local_addr().unwrap());
    scenario(&format!("[agents.default]\ntools = [\"all\"]\n[mcp.all]\nurl = \"{url}\""), async |app| {
        try_everything(app).await;

        let mut stream = start_a_long_call(app).await;
        server.kill().await.unwrap();
        let _server = everything_on(&listener);
        assert_eq!(stream.finish().await.one("tool_error")["code"], "outcome_unknown");

        assert_eq!(outcome_of(app, "all__echo", json!({"message": "back"})).await["result"], "Echo: back");
        assert!(!app.log().contains("the-key-in-the-url"));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs node, and `npm ci` in tests/mcp"]
async fn the_files_example_reads_freely_and_writes_only_when_approved() {
    let notes = tempfile::tempdir().unwrap();
    let (list, picture) = (notes.path().join("shopping.md"), notes.path().join("dot.png"));
    fs::write(&list, "Bread").unwrap();
    fs::write(&picture, b"\x89PNG\r\n\x1a\n").unwrap();
    let pins: Value = serde_json::from_str(include_str!("../../mcp/package.json")).unwrap();
    let package = "@modelcontextprotocol/server-filesystem";
    let npx = format!(r#"["npx", "-y", "{package}@{}", "./notes"]"#, text(&pins["devDependencies"][package]));
    let installed = json!(["node", format!("{PACKAGES}/server-filesystem/dist/index.js"), notes.path()]);
    let example = include_str!("../../../examples/files/runwire.toml");
    assert_contains(example, &npx);
    let config = example.replace(&npx, &installed.to_string());
    scenario(&config.replace("include = [", "include = [\"read_media_file\","), async |app| {
        ready(app).await;
        assert_eq!(
            outcome_of(app, "files__read_text_file", json!({"path": "shopping.md"})).await["result"],
            "Bread"
        );
        assert_error(
            &outcome_of(app, "files__read_text_file", json!({"path": "no.md"})).await,
            "failed",
            "ENOENT",
        );
        assert_eq!(outcome_of(app, "files__read_media_file", json!({"path": picture})).await["result"], "");

        app.provider.push(Chat::new().call("files__write_file", json!({"path": list, "content": "Milk"})));
        let run = app.run(json!({"input": "Add milk"})).await;
        assert_eq!(fs::read_to_string(&list).unwrap(), "Bread");
        app.restart().await;
        ready(app).await;
        let approval = json!({"tool_call_id": run["pending_actions"][0]["tool_call_id"], "approved": true});
        app.post(format!("/v1/runs/{}/actions", id(&run)), json!({"actions": [approval]})).await.expect(200);
        assert_eq!(app.events(&id(&run)).await.one("tool_result")["tool_name"], "files__write_file");
        assert_eq!(fs::read_to_string(&list).unwrap(), "Milk");
    })
    .await;
}
