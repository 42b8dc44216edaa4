//! PgBouncer between the nodes and Postgres.

use std::process::Command;

use sqlx::{ConnectOptions, postgres::PgConnectOptions};

use super::{across::everything_crosses, *};

struct PgBouncer {
    url: String,
    _daemon: Daemon,
    _postgres: Proxy,
}

impl PgBouncer {
    async fn start(db: &Database, settings: &str) -> Self {
        // Only Postgres's own user can reach its socket.
        let postgres = Proxy::to_postgres(db).await;
        let daemon = Daemon::start(|dir, address| {
            let (target, port) = (postgres.address().port(), address.port());
            let settings = format!(
                "[databases]\n* = host=127.0.0.1 port={target} user=postgres\n\
                 [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
                 auth_type = any\ndefault_pool_size = 40\n{settings}\n"
            );
            std::fs::write(dir.join("pgbouncer.ini"), settings).unwrap();
            let mut command = Command::new("pgbouncer");
            if nix::unistd::geteuid().is_root() {
                command.args(["--user", "nobody"]);
            }
            command.arg("--quiet").arg(dir.join("pgbouncer.ini"));
            command
        })
        .await;
        let url = format!("postgres://postgres@{}/{}?sslmode=disable", daemon.address, db.name);
        Self { url, _daemon: daemon, _postgres: postgres }
    }

    /// Makes it hold several backends, as one that is in use does.
    async fn warm_up(&self) {
        let options = self.url.parse::<PgConnectOptions>().unwrap().extra_float_digits(None);
        let mut connections = together((0..4).map(|_| options.connect())).await;
        for statement in ["BEGIN", "COMMIT"] {
            for connection in &mut connections {
                sqlx::raw_sql(statement).execute(connection.as_mut().unwrap()).await.unwrap();
            }
        }
    }

    /// PgBouncer can from version 1.21 on.
    fn can_keep_prepared_statements() -> bool {
        let output = Command::new("pgbouncer").arg("--version").output().unwrap();
        let version = str::from_utf8(&output.stdout).unwrap().split_whitespace().nth(1).unwrap();
        version.split('.').map_while(|number| number.parse::<u32>().ok()).ge([1, 21])
    }
}

#[tokio::test]
#[ignore = "needs pgbouncer"]
async fn nodes_work_through_pgbouncer_in_session_mode() {
    scenario("", async |app| {
        let pooler = PgBouncer::start(&app.db, "pool_mode = session").await;
        let pooled = pooler.url.clone();
        app.stop().await;
        app.db.execute("DROP SCHEMA runwire CASCADE").await;

        let with_direct_url =
            |launch: Launch| launch.env("DATABASE_URL", &pooled).env("DATABASE_DIRECT_URL", app.db.url());
        let first = app.add_node_with(with_direct_url).await;
        let second = app.add_node_with(|launch| launch.env("DATABASE_URL", &pooled)).await;
        watch_deleted_runs(&app.db).await;

        everything_crosses(app, &first, &second).await;
        everything_crosses(app, &second, &first).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs pgbouncer 1.21 or later"]
async fn nodes_work_through_pgbouncer_in_transaction_mode() {
    assert!(PgBouncer::can_keep_prepared_statements(), "transaction mode needs PgBouncer 1.21 or later");
    scenario("", async |app| {
        // In turn, so that no two round trips in a row reach the same backend.
        let settings = "pool_mode = transaction\nmax_prepared_statements = 200\nserver_round_robin = 1";
        let pooler = PgBouncer::start(&app.db, settings).await;
        pooler.warm_up().await;
        app.stop().await;
        app.db.execute("DROP SCHEMA runwire CASCADE").await;

        let pooled =
            |launch: Launch| launch.env("DATABASE_URL", &pooler.url).env("DATABASE_DIRECT_URL", app.db.url());
        let first = app.add_node_with(pooled).await;
        let second = app.add_node_with(pooled).await;
        watch_deleted_runs(&app.db).await;

        everything_crosses(app, &first, &second).await;
        everything_crosses(app, &second, &first).await;
        for (path, length) in [("/v1/threads", 2), ("/v1/runs", 2), ("/v1/chats", 0), ("/v1/schedules", 0)] {
            // Alone first: side by side, the same query would be waiting on every backend.
            assert_eq!(first.list(path).await.len(), length);
            for list in together((0..8).map(|_| first.list(path))).await {
                assert_eq!(list.len(), length);
            }
        }
        // A new node sweeps at once, which is a write that is not prepared.
        app.db.execute("INSERT INTO runwire.tickets SELECT id, '', now() FROM runwire.threads").await;
        app.add_node_with(pooled).await;
        eventually("expired tickets to go", async || app.db.count("runwire.tickets").await == 0).await;
        for log in [first.log(), second.log()] {
            assert!(!log.contains("ERROR") && !log.contains("prepared statement"), "{log}");
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs pgbouncer"]
async fn a_transaction_pooler_that_cannot_work_is_refused_with_the_setting_that_it_lacks() {
    let db = Database::new().await;
    let unprepared =
        if PgBouncer::can_keep_prepared_statements() { "max_prepared_statements = 0" } else { "" };
    for in_turn in [0, 1] {
        let settings = format!("pool_mode = transaction\nserver_round_robin = {in_turn}\n{unprepared}");
        let pooler = PgBouncer::start(&db, &settings).await;
        pooler.warm_up().await;
        let alone = Launch::new().env("DATABASE_URL", &pooler.url);
        let with_direct_url = alone.clone().env("DATABASE_DIRECT_URL", db.url());

        for (launch, setting) in
            [(alone, "set DATABASE_DIRECT_URL"), (with_direct_url, "max_prepared_statements")]
        {
            for command in ["check", "serve"] {
                let exit = launch.clone().arg(command).output().await;
                assert!(!exit.status.success());
                assert_contains(exit.stderr, setting);
            }
        }
    }
    assert_eq!(db.count("pg_namespace WHERE nspname = 'runwire'").await, 0);
}
