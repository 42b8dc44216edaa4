//! MCP servers with a session and a list of tools for each owner.

use super::*;
use crate::{mcp::fake::*, tools::offered};

async fn server() -> (Fake, Setup) {
    let fake = Fake::new(&["work"]).await;
    fake.state.lock().tokens = Some(vec![("t-of-ann", "ann"), ("next-of-ann", "anna"), ("t-of-bob", "bob")]);
    let setup = setup(&fake.config(Transport::Http, "credential = 'crm'"));
    (fake, setup)
}

/// The ids of the sessions that were ended, which are their holders' names.
fn closed(fake: &Fake) -> Vec<String> {
    let deletes = fake.http.requests().into_iter().filter(|request| request.method == Method::DELETE);
    deletes.map(|request| request.header("mcp-session-id").unwrap().into()).collect()
}

#[tokio::test]
async fn each_owner_has_a_session_and_tools_of_their_own() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        for owner in ["ann", "bob", "ann"] {
            let (client, token) = (as_owner(app, owner), format!("t-of-{owner}"));
            put(&client, json!({"token": token})).await;
            let outcome = outcome_for(app, &client, "fake__work", says(&format!("with {token}"))).await;
            assert_eq!(outcome["result"], "with [secret]");
            let own = format!("fake__{owner}");
            assert_eq!(offered(&app.provider.requests().pop().unwrap()), [&own, "fake__work"]);
            let call =
                fake.http.requests().into_iter().rfind(|it| it.json["method"] == "tools/call").unwrap();
            assert_eq!(call.header("mcp-session-id"), Some(owner));
            assert_eq!(call.header("authorization"), Some(&*format!("Bearer {token}")));
        }
        assert_eq!((fake.received("initialize").len(), fake.received("tools/list").len()), (2, 2));
    };
    setup.run(test).await;
}

#[tokio::test]
async fn a_token_is_hidden_however_the_server_escapes_it() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        let (ann, gate) = (as_owner(app, "ann"), Gate::new());
        put(&ann, json!({"token": "t-of-ann"})).await;
        app.provider.push(Chat::new().gate(&gate).call("fake__work", json!({})));
        let mut stream = ann.start(json!({"input": "Go"})).await;
        gate.reached().await;
        fake.http.respond(|request| {
            let token = &request.json["params"]["_meta"]["progressToken"];
            let report = json!({"progressToken": token, "progress": 1, "message": "using t-of-ann"});
            let error = json!({"code": -32603, "message": "t-of-ann may not"});
            let progress = json!({"jsonrpc": "2.0", "method": "notifications/progress", "params": report});
            let refusal = json!({"jsonrpc": "2.0", "id": request.json["id"], "error": error});
            Reply::sse().bytes(format!("data: {progress}\n\ndata: {refusal}\n\n").replace("-of", r"\u002dof"))
        });
        gate.open();

        let events = stream.finish().await;
        assert_eq!(events.one("tool_progress")["message"], "using [secret]");
        assert_error(events.one("tool_error"), "failed", "[secret] may not");
    };
    setup.run(test).await;
}

#[tokio::test]
async fn an_owner_without_a_valid_token_is_asked_for_one() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        for state in ["is missing", "was refused by the tool"] {
            app.provider.push(Chat::new().call("fake__credential_required", json!({})));
            let events = ann.start(json!({"input": "Go"})).await.finish().await;
            assert_eq!(offered(&app.provider.requests().pop().unwrap()), ["fake__credential_required"]);
            assert_contains(
                text(&events.one("warning")["message"]),
                "credential_required: the MCP server `fake`",
            );
            assert_error(events.one("tool_error"), "credential_required", state);
            put(&ann, json!({"token": "wrong"})).await;
        }
        assert_eq!(fake.received("initialize").len(), 0);
    };
    setup.run(test).await;
}

#[tokio::test]
async fn a_token_that_is_refused_in_mid_run_is_refreshed() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        let (ann, gate) = (as_owner(app, "ann"), Gate::new());
        put(&ann, json!({"token": "t-of-ann", "refresh_token": "r1"})).await;
        app.provider.push(Chat::new().gate(&gate).call("fake__work", says("done")));
        app.tools.push(grant("next-of-ann", "r2"));
        let mut stream = ann.start(json!({"input": "Go"})).await;
        gate.reached().await;
        fake.state.lock().tokens.as_mut().unwrap().remove(0);
        gate.open();

        assert_eq!(stream.finish().await.one("tool_result")["result"], "done");
        assert_eq!(fake.received("tools/call").len(), 1);
        eventually("the old session to end", async || closed(&fake) == ["ann"]).await;
    };
    setup.run(test).await;
}

#[tokio::test]
async fn a_session_ends_when_another_node_replaces_or_deletes_its_token() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        let other = app.add_node().await;
        for owner in ["ann", "bob"] {
            put(&as_owner(app, owner), json!({"token": format!("t-of-{owner}")})).await;
            as_owner(app, owner).get("/v1/agents").await.expect(200);
        }
        put(&as_owner(&other, "ann"), json!({"token": "next-of-ann"})).await;
        as_owner(&other, "bob").delete(PATH).await;
        eventually("both sessions to end", async || closed(&fake).len() == 2).await;
    };
    setup.run(test).await;
}

#[tokio::test]
async fn the_least_recently_used_session_makes_room() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        let open = async |owner: &str, token: &str| {
            put(&as_owner(app, owner), json!({"token": token})).await;
            as_owner(app, owner).get("/v1/agents").await.expect(200);
        };
        open("ann", "t-of-ann").await;
        for number in 0..256 {
            assert_eq!(closed(&fake).len(), 0);
            open(&format!("user{number}"), "t-of-bob").await;
        }
        eventually("the first session to end", async || closed(&fake) == ["ann"]).await;
        assert_eq!(
            outcome_for(app, &as_owner(app, "ann"), "fake__ann", says("back")).await["result"],
            "back"
        );
    };
    setup.run(test).await;
}

#[tokio::test]
async fn a_server_that_is_down_is_a_warning_until_it_is_back() {
    let (fake, setup) = server().await;
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        put(&ann, json!({"token": "t-of-ann"})).await;
        fake.state.lock().down = true;
        let events = ann.start(json!({"input": "Go"})).await.finish().await;
        assert_contains(text(&events.one("warning")["message"]), "the MCP server `fake` is down");

        fake.state.lock().down = false;
        assert_eq!(
            outcome_for(app, &ann, "fake__work", json!({"die": true})).await["code"],
            "outcome_unknown"
        );
        assert_eq!(outcome_for(app, &ann, "fake__work", says("back")).await["result"], "back");
    };
    setup.run(test).await;
}
