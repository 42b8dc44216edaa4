//! The banner, the address, and `--help`, `check` and `health`.

use std::net::TcpListener;

use tokio::process::Command;

use super::{echo, on, refusal};
use crate::support::*;

/// Runs the banner's `curl` line in a shell, as a user who pastes it would.
async fn paste_curl_line(node: &Node, key: Option<&str>) -> String {
    eventually("the curl line", async || node.stdout().contains("curl ")).await;
    let banner = node.stdout();
    let line = banner[banner.find("curl ").unwrap()..].lines().next().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("no_proxy", "*").envs(key.map(|key| ("RUNWIRE_API_KEY", key)));
    String::from_utf8(within("curl", shell.output()).await.unwrap().stdout).unwrap()
}

#[tokio::test]
#[ignore = "needs curl"]
async fn the_printed_curl_line_completes_a_run() {
    let db = Database::new().await;
    let open = on(&db).start().await;
    assert_contains(paste_curl_line(&open, None).await, "execution_complete");

    let closed = on(&db).env("RUNWIRE_LISTEN", "0.0.0.0:0").env("RUNWIRE_API_KEY", "hunter2").start().await;
    assert_contains(paste_curl_line(&closed, Some("hunter2")).await, "execution_complete");
    assert!(!(closed.stdout() + &closed.log()).contains("hunter2"));
}

#[tokio::test]
async fn the_banner_names_the_model_and_database_without_secrets() {
    let db = Database::new().await;
    let node = Launch::new()
        .env("DATABASE_URL", db.url().replace("postgres@", "postgres:hunter2@"))
        .env("OPENAI_API_KEY", "hunter2")
        .env("RUNWIRE_MODEL", "openai/gpt-5")
        .start()
        .await;
    assert!(node.stop().await.success());
    assert_contains(node.stdout(), "openai/gpt-5");
    assert_contains(node.stdout(), &db.name);
    assert!(!(node.stdout() + &node.log()).contains("hunter2"));
}

#[tokio::test]
async fn only_an_unoptimised_build_names_the_command_for_a_fast_one() {
    let db = Database::new().await;
    // Unlike one that `RUNWIRE_BIN` names, this binary has the same profile as the test.
    let node = on(&db).binary(env!("CARGO_BIN_EXE_runwire")).start().await;
    assert!(node.stop().await.success());

    let banner = node.stdout();
    let line = banner.lines().find(|line| line.contains("unoptimised"));
    let expected = "  build     unoptimised; for a fast one, use `cargo run --release`";
    assert_eq!(line, (env!("OPT_LEVEL") == "0").then_some(expected));
}

#[tokio::test]
async fn help_names_the_variables_and_hides_their_values() {
    let launch =
        Launch::new().env("DATABASE_URL", "postgres://u:hunter2@db/x").env("RUNWIRE_API_KEY", "hunter2");
    let help = launch.arg("--help").output().await;
    assert!(help.status.success());
    for word in ["check", "health", "--database-url", "DATABASE_URL", "RUNWIRE_API_KEY", "RUNWIRE_DATA_DIR"] {
        assert_contains(&help.stdout, word);
    }
    assert!(!help.stdout.contains("hunter2"));

    let version = Launch::new().arg("--version").output().await;
    assert_eq!(version.stdout, concat!("runwire ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[tokio::test]
async fn flags_work_on_either_side_of_the_command_and_win_over_variables() {
    let db = Database::new().await;
    let launch = Launch::new().env("RUNWIRE_LISTEN", "nonsense").env("DATABASE_URL", "nonsense");
    let node =
        launch.arg("--listen=localhost:0").arg("serve").arg("--database-url").arg(db.url()).start().await;
    echo(&node).await;
}

#[tokio::test]
async fn a_port_in_use_is_named_with_the_fix() {
    let db = Database::new().await;
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let message = refusal(on(&db).env("RUNWIRE_LISTEN", &address)).await;
    for part in [&address, "in use", "--listen"] {
        assert_contains(&message, part);
    }
}

#[tokio::test]
async fn listening_beyond_loopback_needs_a_key_or_consent() {
    let db = Database::new().await;
    let launch = on(&db).without_env("RUNWIRE_LISTEN").env("PORT", "0");
    let message = refusal(launch.clone()).await;
    for part in ["0.0.0.0:0", "RUNWIRE_API_KEY", "allow_anonymous = true"] {
        assert_contains(&message, part);
    }

    let node = launch.config("[server]\nallow_anonymous = true").start().await;
    assert_contains(node.stdout(), "http://0.0.0.0:");
    echo(&node).await;
}

#[tokio::test]
async fn check_tries_the_database_and_changes_nothing_in_it() {
    let db = Database::new().await;
    let exit = on(&db).arg("check").output().await;
    assert!(exit.status.success(), "{}", exit.stderr);
    assert_contains(exit.stdout, &db.name);
    assert_eq!(db.count("pg_namespace WHERE nspname = 'runwire'").await, 0);

    let missing = db.url().replace(&db.name, "missing");
    assert_contains(refusal(on(&db).env("DATABASE_URL", &missing).arg("check")).await, "does not exist");
    assert_contains(
        refusal(on(&db).env("DATABASE_DIRECT_URL", missing).arg("check")).await,
        "does not exist",
    );
}

#[tokio::test]
async fn check_reports_a_mistake_and_an_mcp_server_that_does_not_start() {
    let db = Database::new().await;
    let check = |config: &str| refusal(on(&db).config(config).arg("check"));
    assert_contains(check("\n[servre]").await, "runwire.toml:2: servre: unknown key");

    let exit = on(&db).config("[mcp.files]\ncommand = ['./missing']").arg("check").output().await;
    assert!(!exit.status.success());
    let report = exit.stdout + &exit.stderr;
    assert_contains(&report, "files");
    assert_contains(&report, "No such file");
}

#[tokio::test]
async fn check_passes_beside_a_server_on_the_private_postgres() {
    let node = Launch::new().start().await;
    let folder = node.dir().join(".runwire");
    let check = Launch::new().env("RUNWIRE_DATA_DIR", folder.to_str().unwrap()).arg("check");
    let exit = check.output().await;
    assert!(exit.status.success(), "{}", exit.stderr);
    echo(&node).await;
    node.stop().await;
}

#[tokio::test]
async fn health_follows_readiness_and_reads_no_file() {
    let db = Database::new().await;
    let network = Proxy::to_postgres(&db).await;
    let node = Launch::new()
        .env("DATABASE_URL", db.url_via(&network))
        .env("RUNWIRE_API_KEY", "key")
        .config("[server]\nlease_secs = 1")
        .start()
        .await;
    let front = Proxy::to_node(&node).await;
    let health =
        Launch::new().config("not TOML").env("RUNWIRE_LISTEN", front.address().to_string()).arg("health");
    let status = async || health.clone().output().await.status.code();
    eventually("health to pass", async || status().await == Some(0)).await;

    network.refuse();
    network.cut();
    eventually("health to fail", async || status().await == Some(1)).await;

    front.refuse();
    assert_contains(refusal(health).await, &front.address().to_string());
}
