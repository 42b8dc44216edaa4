//! The private Postgres, through the life of the server that owns it.

use std::{
    fs,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use nix::{
    sys::signal::kill,
    unistd::{Pid, geteuid, getpgid},
};
use sqlx::{ConnectOptions, PgConnection, postgres::PgConnectOptions};
use tempfile::TempDir;

use super::{echo, refusal};
use crate::support::*;

/// Within the server's data folder.
const PID_FILE: &str = "postgres/data/postmaster.pid";

/// Postgres as its `postmaster.pid` describes it.
struct Postmaster {
    pid: Pid,
    sockets: PathBuf,
}

impl Postmaster {
    fn of(node: &Node) -> Self {
        Self::in_folder(&node.dir().join(".runwire"))
    }

    fn in_folder(folder: &Path) -> Self {
        let file = fs::read_to_string(folder.join(PID_FILE)).unwrap();
        let lines: Vec<_> = file.lines().collect();
        Self { pid: Pid::from_raw(lines[0].parse().unwrap()), sockets: lines[4].into() }
    }

    async fn connect(&self) -> PgConnection {
        let options = PgConnectOptions::new().socket(&self.sockets).port(5432).username("postgres");
        options.database("postgres").connect().await.unwrap()
    }
}

fn pid_file(node: &Node) -> PathBuf {
    node.dir().join(".runwire").join(PID_FILE)
}

/// Postgres removes this file as the last step of a clean shutdown.
fn has_shut_down(node: &Node) -> bool {
    !pid_file(node).exists()
}

fn temp_folder(mode: u32) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
    folder
}

fn in_folder(folder: &Path) -> Launch {
    Launch::new().env("RUNWIRE_DATA_DIR", folder.to_str().unwrap())
}

#[tokio::test]
async fn with_no_settings_it_serves_stops_postgres_and_keeps_the_data() {
    let node = Launch::new().start().await;
    let run = echo(&node).await;
    let events = node.events(&run).await;
    assert!(node.stop().await.success());
    assert!(has_shut_down(&node));
    assert_contains(node.stdout(), "echo");
    assert_contains(node.stdout(), ".runwire");
    assert_eq!(fs::read_to_string(node.dir().join(".runwire/.gitignore")).unwrap(), "*\n");

    node.restart().await;
    assert_eq!(node.events(&run).await, events);
    node.stop().await;
}

#[tokio::test]
async fn it_is_durable_closed_to_other_users_and_holds_no_keys() {
    let node = Launch::new().env("OPENAI_API_KEY", "hunter2").start().await;
    let postmaster = Postmaster::of(&node);
    let mut sql = postmaster.connect().await;
    for (setting, expected) in [("listen_addresses", ""), ("fsync", "on"), ("synchronous_commit", "on")] {
        let query = sqlx::query_scalar::<_, String>("SELECT current_setting($1)").bind(setting);
        assert_eq!(query.fetch_one(&mut sql).await.unwrap(), expected);
    }

    assert_eq!(postmaster.sockets.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    if geteuid().is_root() {
        let mut stranger = Command::new("sh");
        stranger.uid(54321).gid(54321).args(["-c", r#"test -S "$0/.s.PGSQL.5432""#]).arg(&postmaster.sockets);
        assert_eq!(stranger.current_dir("/").status().unwrap().code(), Some(1));
    }

    let copy = "CREATE TEMP TABLE variables (line text); COPY variables FROM PROGRAM 'env'";
    sqlx::raw_sql(copy).execute(&mut sql).await.unwrap();
    let all = sqlx::query_scalar::<_, String>("SELECT string_agg(line, ' ') FROM variables");
    assert!(!all.fetch_one(&mut sql).await.unwrap().contains("hunter2"));
    node.stop().await;
}

#[tokio::test]
async fn it_comes_back_after_kill_9_of_the_server_of_postgres_or_of_both() {
    let node = Launch::new().start().await;
    let mut runs = vec![echo(&node).await];

    node.kill().await;
    eventually("Postgres to follow the server", async || has_shut_down(&node)).await;
    node.restart().await;
    runs.push(echo(&node).await);

    // At once, while the old Postgres may still be stopping.
    node.restart().await;
    runs.push(echo(&node).await);

    node.freeze();
    kill(Postmaster::of(&node).pid, Signal::SIGKILL).unwrap();
    node.restart().await;
    runs.push(echo(&node).await);

    let killed = Postmaster::of(&node).pid;
    kill(killed, Signal::SIGKILL).unwrap();
    node.logged("the private Postgres has ended").await;
    let replaced = |file: String| !file.starts_with(&format!("{killed}\n"));
    eventually("a new Postgres", async || fs::read_to_string(pid_file(&node)).is_ok_and(replaced)).await;

    // A pooled connection to the old one may still cost a request a 503, even after a 200.
    let mut listed = None;
    eventually("the database", async || listed.insert(node.get("/v1/runs").await).status != 503).await;
    runs.reverse();
    assert_eq!(pluck(listed.unwrap().expect(200)["data"].as_array().unwrap(), "id"), json!(runs));
    node.stop().await;
}

#[tokio::test]
async fn ctrl_c_lets_a_run_finish_before_postgres_stops() {
    let provider = Mock::provider().await;
    let gate = Gate::new();
    provider.push(Chat::new().text("Still ").gate(&gate).text("here."));
    let launch = Launch::new().env("OLLAMA_HOST", provider.url()).env("RUNWIRE_MODEL", "ollama/any");
    let node = launch.config("[server]\ndrain_secs = 60").start().await;
    // A terminal signals the whole of the server's process group.
    let server = Pid::from_raw(node.pid().cast_signed());
    assert_ne!(getpgid(Some(Postmaster::of(&node).pid)).unwrap(), getpgid(Some(server)).unwrap());

    let mut stream = node.start(json!({"input": "Hello"})).await;
    stream.until("llm_stream_chunk").await;
    node.signal(Signal::SIGINT);
    let ready = async || node.get("/readyz").try_send().await.is_ok_and(|answer| answer.status == 200);
    eventually("the drain", async || !ready().await).await;
    gate.open();
    assert_eq!(stream.finish().await.text(), "Still here.");
    assert!(node.exited().await.success());
    assert!(has_shut_down(&node));
}

#[tokio::test]
async fn a_first_start_that_was_killed_is_done_again() {
    let folder = temp_folder(0o755);
    let mut server = Command::new(env!("CARGO_BIN_EXE_runwire"));
    server.env_clear().envs(std::env::var("PATH").map(|path| ("PATH", path)));
    server.env("RUNWIRE_DATA_DIR", folder.path()).env("RUNWIRE_LISTEN", "127.0.0.1:0");
    let mut server = server.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let home = folder.path().join("postgres");
    eventually("initdb", async || home.join("data.new").exists() || home.join("data").exists()).await;
    server.kill().unwrap();
    server.wait().unwrap();

    let node = in_folder(folder.path()).start().await;
    echo(&node).await;
    node.stop().await;
}

#[tokio::test]
async fn a_second_server_on_the_folder_is_refused_with_the_fix() {
    let node = Launch::new().start().await;
    let message = refusal(in_folder(&node.dir().join(".runwire"))).await;
    assert_contains(&message, "another Runwire is using");
    assert_contains(&message, "RUNWIRE_DATA_DIR");
    echo(&node).await;
    node.stop().await;
}

#[tokio::test]
async fn a_folder_that_cannot_be_used_is_refused_with_the_fix() {
    let message = refusal(Launch::new().file(".runwire", "a file")).await;
    assert_contains(&message, "cannot use .runwire");
    assert_contains(&message, "RUNWIRE_DATA_DIR");

    // Only under root is Postgres's user another than the server's.
    if geteuid().is_root() {
        let closed = temp_folder(0o700);
        let message = refusal(in_folder(&closed.path().join("project/data"))).await;
        assert_contains(&message, &format!("{} is closed to it", closed.path().display()));
        assert_contains(&message, "RUNWIRE_DATA_DIR");
    }
}

#[tokio::test]
async fn a_path_too_long_for_a_socket_works() {
    let parent = temp_folder(0o755);
    let folder = parent.path().join("my \"données\", 日本語/".repeat(8));
    let node = in_folder(&folder).start().await;
    echo(&node).await;
    let sockets = Postmaster::in_folder(&folder).sockets;
    assert_eq!(sockets.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    node.stop().await;
    assert!(!sockets.exists());
}

#[tokio::test]
async fn existing_data_keeps_its_version_when_a_newer_postgres_appears() {
    let node = Launch::new().start().await;
    let run = echo(&node).await;
    let newer = temp_folder(0o755);
    for program in ["postgres", "initdb"] {
        let path = newer.path().join(program);
        fs::write(&path, "#!/bin/sh\necho 'postgres (PostgreSQL) 99.1'\n").unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", newer.path().display(), std::env::var("PATH").unwrap());
    node.restart_with(|launch| launch.env("PATH", path)).await;
    assert_eq!(node.get_run(&run).await["output"], "Hello");
    node.stop().await;
}

#[tokio::test]
async fn a_postgres_that_cannot_start_is_quoted() {
    let node = Launch::new().start().await;
    node.stop().await;
    let folder = node.dir().join(".runwire");
    fs::write(folder.join("postgres/data/postgresql.auto.conf"), "shared_buffers = 'plenty'\n").unwrap();
    let message = refusal(in_folder(&folder)).await;
    assert_contains(&message, "postgres.log");
    assert_contains(&message, "shared_buffers");
}
