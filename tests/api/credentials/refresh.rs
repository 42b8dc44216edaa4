//! An expiring token is refreshed once, and what comes back is not lost.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;

fn with_short_lease() -> Setup {
    setup(&format!("{TOOL}[server]\nlease_secs = 3"))
}

async fn put_expired(client: &Client) {
    put(client, json!({"token": "old", "refresh_token": "r1", "expires_at": PAST})).await;
}

/// The refresh token of each request to the OAuth server so far.
fn spent(app: &App) -> Vec<String> {
    let field = |request: &Request| {
        let mut form = url::form_urlencoded::parse(&request.body);
        form.find(|(name, _)| name == "refresh_token").unwrap().1.into_owned()
    };
    app.tools.requests_to("/token").iter().map(field).collect()
}

/// Starts a run whose refresh is held at the returned gate.
async fn start_refresh(app: &App) -> (Stream, Gate) {
    let (ann, gate) = (as_owner(app, "ann"), Gate::new());
    put_expired(&ann).await;
    app.tools.push(grant("new", "r2").after(&gate));
    app.provider.push(Chat::new().call("contacts", json!({})));
    let stream = ann.start(json!({"input": "Go"})).await;
    gate.reached().await;
    (stream, gate)
}

#[tokio::test]
async fn many_runs_on_several_nodes_share_one_slow_refresh() {
    let test = async |app: &App| {
        let nodes = [app.node.clone(), app.add_node().await, app.add_node().await];
        let gate = Gate::new();
        put_expired(&as_owner(app, "ann")).await;
        app.tools.on("/token", gate.holding(grant("new", "r2")));
        app.provider.respond(|request| match text(&request.last_message()["role"]) {
            "user" => Chat::new().call("contacts", json!({})),
            _ => Chat::new().text("Done"),
        });
        let start = async |node: &Node| {
            let mut stream = as_owner(node, "ann").start(json!({"input": "Go"})).await;
            stream.until("tool_executing").await;
            stream
        };
        let streams = together(nodes.iter().cycle().take(12).map(start)).await;
        gate.reached().await;
        // Beyond the claim's first term, and the 4 s for which Postgres lets a transaction idle.
        let first_term = app.db.column("SELECT claimed_until::text FROM runwire.credentials").await.remove(0);
        let extended =
            format!("runwire.credentials WHERE claimed_until > '{first_term}'::timestamptz + '6 s'");
        eventually("the claim to be extended", async || app.db.count(&extended).await == 1).await;
        gate.open();

        for mut stream in streams {
            assert_eq!(stream.finish().await.one("tool_result")["result"], "ok");
        }
        assert_eq!(spent(app), ["r1"]);
        assert_eq!(bearers(app), ["new"; 12]);
    };
    with_short_lease().run(test).await;
}

#[tokio::test]
async fn the_newest_refresh_token_is_kept_until_another_comes() {
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        let soon = chrono::Utc::now() + Duration::from_secs(50);
        put(&ann, json!({"token": "old", "refresh_token": "r1", "expires_at": soon})).await;
        let brief = Reply::json(200, json!({"access_token": "two", "expires_in": "50"}));
        for answer in [grant("one", "r2"), brief, grant("three", "r3")] {
            app.tools.push(answer);
            call(app, &ann).await;
            call(app, &ann).await;
            assert!(ann.list("/v1/credentials").await[0]["expires_at"].is_string());
            app.db.execute("UPDATE runwire.credentials SET refresh_at = now()").await;
        }
        assert_eq!(spent(app), ["r1", "r2", "r2"]);
        assert_eq!(bearers(app), ["one", "one", "two", "two", "three", "three"]);
        let basic = format!("Basic {}", BASE64_STANDARD.encode("runwire:the+client%3Asecret"));
        assert_eq!(app.tools.request(0).await.header("authorization"), Some(&*basic));
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn only_invalid_grant_ends_a_credential() {
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        put_expired(&ann).await;
        app.tools.push(Reply::json(503, json!({"error": "hunter2"})));
        assert_error(&call(app, &ann).await, "failed", "could not be refreshed: `token_url` answered 503");
        app.tools.push(Reply::json(401, json!({"error": "invalid_client", "error_description": "hunter2"})));
        assert_error(&call(app, &ann).await, "failed", "invalid_client");
        assert!(!app.log().contains("hunter2"));

        app.tools.push(Reply::json(400, json!({"error": "invalid_grant"})));
        for _ in 0..2 {
            assert_error(&call(app, &ann).await, "credential_required", "has been revoked");
        }
        assert_eq!(spent(app), ["r1"; 3]);
        assert_eq!(ann.list("/v1/credentials").await[0]["revoked"], true);
        put(&ann, json!({"token": "again"})).await;
        assert_eq!(call(app, &ann).await["result"], "ok");
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn a_refresh_outlasts_its_cancelled_run_and_holds_up_the_exit() {
    let test = async |app: &App| {
        let (mut stream, gate) = start_refresh(app).await;
        as_owner(app, "ann").cancel(&stream.run_id()).await;
        stream.finish().await;
        let leases = async || app.db.count("runwire.nodes WHERE lease_until > now()").await;
        app.signal(Signal::SIGTERM);
        eventually("the node to give up its lease", async || leases().await == 0).await;
        gate.open();
        app.exited().await;

        call(app, &as_owner(&app.add_node().await, "ann")).await;
        assert_eq!((spent(app), bearers(app)), (vec!["r1".into()], vec!["new".into()]));
    };
    setup(TOOL).run(test).await;
}

#[tokio::test]
async fn another_node_takes_over_the_refresh_of_one_that_crashed() {
    let test = async |app: &App| {
        let (mut stream, _gate) = start_refresh(app).await;
        let ann = as_owner(&app.add_node().await, "ann");
        app.kill().await;
        stream.drain().await;
        ann.wait(&stream.run_id()).await;

        app.tools.push(grant("newer", "r3"));
        assert_eq!(call(app, &ann).await["result"], "ok");
        assert_eq!(spent(app), ["r1", "r1"]);
        assert_eq!(bearers(app), ["newer"]);
    };
    with_short_lease().run(test).await;
}

#[tokio::test]
async fn tokens_that_arrive_while_the_database_is_down_are_stored_afterwards() {
    let test = async |app: &App| {
        let (stream, gate) = start_refresh(app).await;
        app.postgres().crash().await;
        gate.open();
        eventually("the outage to be noticed", async || app.get("/readyz").await.status == 503).await;
        app.postgres().start().await;
        let ann = as_owner(&app.add_node().await, "ann");
        ann.wait(&stream.run_id()).await;

        assert_eq!(call(app, &ann).await["result"], "ok");
        assert_eq!(spent(app), ["r1"]);
        assert_eq!(bearers(app).last().unwrap(), "new");
    };
    with_short_lease().own_postgres().run(test).await;
}

#[tokio::test]
async fn a_refresh_undoes_neither_a_newer_token_nor_a_deletion() {
    let test = async |app: &App| {
        let ann = as_owner(app, "ann");
        let (mut stream, gate) = start_refresh(app).await;
        put(&ann, json!({"token": "by-hand"})).await;
        gate.open();
        stream.finish().await;
        assert_eq!(bearers(app), ["by-hand"]);

        let (mut stream, gate) = start_refresh(app).await;
        ann.delete(PATH).await;
        gate.open();
        assert_eq!(stream.finish().await.one("tool_error")["code"], "credential_required");
        assert_eq!(app.db.count("runwire.credentials").await, 0);
    };
    setup(TOOL).run(test).await;
}
