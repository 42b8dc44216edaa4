//! Servers that are down, die, or must end with us.

use std::fs;

use nix::unistd::{Pid, getpgid};

use super::{fake::*, listing::tools_of_a_run};
use crate::{
    support::*,
    tools::{assert_error, outcome_of},
};

#[tokio::test]
async fn a_server_that_is_down_at_the_start_is_a_warning_until_it_comes_up() {
    for transport in TRANSPORTS {
        let fake = Fake::new(&["work"]).await;
        fake.state.lock().down = true;
        scenario(&fake.config(transport, ""), async |app| {
            let (names, warnings) = tools_of_a_run(app, app).await;
            assert_eq!((names.len(), warnings.len()), (0, 1));
            assert_contains(&warnings[0], "the MCP server `fake` is down");

            fake.state.lock().down = false;
            let recovered = (vec!["fake__work".to_owned()], Vec::new());
            eventually("the server's tools", async || tools_of_a_run(app, app).await == recovered).await;
        })
        .await;
    }
}

#[tokio::test]
async fn a_server_that_dies_in_a_call_leaves_its_outcome_unknown_and_comes_back() {
    for transport in TRANSPORTS {
        let fake = Fake::new(&["work"]).await;
        scenario(&fake.config(transport, ""), async |app| {
            app.provider.push(Chat::new().call("fake__work", json!({"die": true})));
            app.provider.push(Chat::new().call("fake__work", says("back")));
            let events = app.start(json!({"input": "Go"})).await.finish().await;
            assert_error(events.one("tool_error"), "outcome_unknown", "may or may not");
            assert_contains(text(&events.of("warning")[0]["message"]), "the MCP server `fake`");
            assert_eq!(events.one("tool_result")["result"], "back");
            assert_eq!(fake.received("tools/call").len(), 2);
        })
        .await;
    }
}

#[tokio::test]
async fn a_call_to_a_server_that_stays_down_fails() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Stdio, ""), async |app| {
        tools_of_a_run(app, app).await;
        fake.state.lock().down = true;
        outcome_of(app, "fake__work", json!({"die": true})).await;
        assert_error(&outcome_of(app, "fake__work", says("hi")).await, "failed", "`fake` is down");
    })
    .await;
}

#[tokio::test]
async fn starts_that_fail_are_spaced_further_and_further() {
    let config = "[mcp.broken]\ncommand = [\"sh\", \"-c\", \"echo start >>starts; exit 3\"]";
    let began = std::time::Instant::now();
    scenario(config, async |app| {
        let starts = || fs::read_to_string(app.dir().join("starts")).unwrap_or_default().lines().count();
        // A try starts it twice, once for each kind of handshake.
        eventually("four tries", async || starts() >= 7).await;
        assert!(began.elapsed() >= Duration::from_millis(250 + 500 + 1000));
        app.get("/readyz").await.expect(200);
    })
    .await;
}

#[tokio::test]
async fn a_child_gets_its_own_variables_and_process_group_and_none_of_our_keys() {
    let fake = Fake::new(&["work"]).await;
    let setup = Setup::new(&fake.config(Transport::Stdio, "env = { TOKEN = \"${FOR_THE_CHILD}\" }"));
    let setup =
        setup.env("FOR_THE_CHILD", "its-own").env("OPENAI_API_KEY", "ours").env("HOME", "/home/someone");
    setup
        .run(async |app| {
            fake.message("tools/list", 0).await;
            let env = fs::read_to_string(app.dir().join("child.env")).unwrap();
            let set_by_bash = ["PWD=", "SHLVL=", "_="];
            let mut env: Vec<_> =
                env.lines().filter(|line| !set_by_bash.iter().any(|name| line.starts_with(name))).collect();
            env.sort_unstable();
            let path = format!("PATH={}", std::env::var("PATH").unwrap());
            assert_eq!(env, ["HOME=/home/someone", &path, "TOKEN=its-own"]);

            // A terminal sends Ctrl-C to the whole foreground group.
            let child = fs::read_to_string(app.dir().join("child.pid")).unwrap().trim().parse().unwrap();
            let group = |pid: u32| getpgid(Some(Pid::from_raw(pid.cast_signed()))).unwrap();
            assert_ne!(group(child), group(app.pid()));
        })
        .await;
}

#[tokio::test]
async fn a_child_and_its_descendants_end_when_we_do() {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let fake = Fake::new(&["work"]).await;
        scenario(&fake.config(Transport::Stdio, ""), async |app| {
            fake.message("tools/list", 0).await;
            assert_eq!(fake.state.lock().open_relays, 1);
            app.signal(signal);
            eventually("the processes to end", async || fake.state.lock().open_relays == 0).await;
        })
        .await;
    }
}

#[tokio::test]
async fn check_tries_each_server_and_names_the_cause() {
    let fake = Fake::new(&["a", "b", "c"]).await;
    let broken = r#"
        [mcp.missing]
        command = ["no-such-program"]
        [mcp.failing]
        command = ["sh", "-c", "echo \"no folder for $TOKEN\" >&2; exit 3"]
        env = { TOKEN = "the-key-in-a-variable" }
        [mcp.remote]
        url = "http://127.0.0.1:1/mcp?key=the-key-in-the-url"
    "#;
    scenario("", async |app| {
        let check = |more| app.launch().config(app.config(&fake.config(Transport::Stdio, more))).arg("check");
        let passed = check("").output().await;
        assert!(passed.status.success(), "{}", passed.stderr);
        assert_contains(passed.stdout, "3 tool");

        let failed = check(broken).output().await;
        assert!(!failed.status.success());
        let output = failed.stdout + &failed.stderr;
        for words in ["3 tool", "`no-such-program`", "exit status: 3", "no folder for [secret]", "refused"] {
            assert_contains(&output, words);
        }
        assert!(!output.contains("the-key-in"), "{output}");
    })
    .await;
}

#[tokio::test]
async fn a_process_that_stops_answering_is_restarted() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Stdio, "timeout_secs = 2"), async |app| {
        assert_eq!(outcome_of(app, "fake__work", json!({"busy_secs": 3600})).await["code"], "timeout");
        app.logged("it has stopped answering").await;
        fake.message("tools/list", 1).await;
        assert_eq!(outcome_of(app, "fake__work", says("back")).await["result"], "back");
    })
    .await;
}

#[tokio::test]
async fn a_process_that_is_busy_with_a_later_call_outlives_a_timeout() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Stdio, "timeout_secs = 12"), async |app| {
        // The first call times out at 12 s. The second keeps the server silent from 9 s to 18 s.
        let mut slow = says("done");
        slow["busy_secs"] = 9.into();
        app.provider.push(Chat::new().call("fake__work", json!({})));
        app.provider.push(Chat::new().pause(Duration::from_secs(9)).call("fake__work", slow));
        let mut first = app.start(json!({"input": "Go"})).await;
        fake.message("tools/call", 0).await;
        let second = app.start(json!({"input": "Go"})).await.finish().await;

        assert_eq!(first.finish().await.one("tool_error")["code"], "timeout");
        assert_eq!(second.one("tool_result")["result"], "done");
        fake.message("ping", 0).await;
        assert_eq!(fake.received("initialize").len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_process_that_answers_pings_and_no_calls_is_restarted_at_the_third_timeout() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Stdio, "timeout_secs = 1"), async |app| {
        for _ in 0..3 {
            assert!(!app.log().contains("it has stopped answering"));
            app.provider.push(Chat::new().call("fake__work", json!({})).call("fake__work", json!({})));
            let events = app.start(json!({"input": "Go"})).await.finish().await;
            assert_eq!(pluck(events.of("tool_error"), "code"), json!(["timeout", "timeout"]));
        }
        fake.message("initialize", 1).await;
    })
    .await;
}
