//! PgBouncer between the nodes and Postgres.

use std::process::Command;

use super::{across::everything_crosses, *};

#[tokio::test]
#[ignore = "needs pgbouncer"]
async fn nodes_work_through_pgbouncer_in_session_mode() {
    scenario("", async |app| {
        // Only Postgres's own user can reach its socket.
        let postgres = Proxy::to_postgres(&app.db).await;
        let pooler = Daemon::start(|dir, address| {
            let (target, port) = (postgres.address().port(), address.port());
            let settings = format!(
                "[databases]\n* = host=127.0.0.1 port={target} user=postgres\n\
                 [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
                 auth_type = any\npool_mode = session\ndefault_pool_size = 40\n"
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
        let pooled = format!("postgres://postgres@{}/{}?sslmode=disable", pooler.address, app.db.name);
        app.stop().await;
        app.db.execute("DROP SCHEMA runwire CASCADE").await;

        let with_direct_url =
            |launch: Launch| launch.env("DATABASE_URL", &pooled).env("DATABASE_DIRECT_URL", app.db.url());
        let first = app.add_node_with(with_direct_url).await;
        let second = app.add_node_with(|launch| launch.env("DATABASE_URL", &pooled)).await;

        everything_crosses(app, &first, &second).await;
        everything_crosses(app, &second, &first).await;
    })
    .await;
}
