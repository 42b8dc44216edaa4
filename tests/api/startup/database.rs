//! A database that `DATABASE_URL` names.

use tokio::net::TcpSocket;

use super::{echo, on, refusal};
use crate::support::*;

/// A new role, which may do nothing yet, and its URL.
async fn role(db: &Database) -> (String, String) {
    let name = format!("role_{}", db.name);
    db.execute(&format!("CREATE ROLE {name} LOGIN")).await;
    let url = db.url().replace("postgres@", &format!("{name}:hunter2@"));
    (name, url)
}

#[tokio::test]
async fn it_shares_a_database_with_an_application_that_has_the_same_table_names() {
    let db = Database::new().await;
    db.execute(
        "CREATE TABLE threads (subject text);
         INSERT INTO threads VALUES ('theirs');
         CREATE TABLE _sqlx_migrations (version bigint PRIMARY KEY, description text, installed_on timestamptz,
                                        success boolean, checksum bytea, execution_time bigint);
         INSERT INTO _sqlx_migrations VALUES (1, 'theirs', now(), true, 'x', 1);",
    )
    .await;
    let elsewhere = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
                     UNION SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace
                     UNION SELECT nspname FROM pg_namespace WHERE nspname !~ '^(runwire$|pg_)' ORDER BY 1";
    let before = db.column(elsewhere).await;

    let node = on(&db).start().await;
    let run = echo(&node).await;
    node.restart().await;
    assert_eq!(node.get_run(&run).await["output"], "Hello");

    assert_eq!(db.column(elsewhere).await, before);
    assert_eq!(db.column("SELECT subject FROM threads").await, ["theirs"]);
    assert_eq!(db.column("SELECT description FROM _sqlx_migrations").await, ["theirs"]);
    assert!(!node.dir().join(".runwire").exists());
}

#[tokio::test]
async fn servers_that_start_together_on_an_empty_database_all_serve() {
    let db = Database::new().await;
    for node in futures_util::future::join_all((0..3).map(|_| on(&db).start())).await {
        echo(&node).await;
    }
}

#[tokio::test]
async fn a_role_needs_no_more_than_the_schema() {
    let db = Database::new().await;
    let (name, url) = role(&db).await;
    let launch = Launch::new().env("DATABASE_URL", url);
    let message = refusal(launch.clone()).await;
    assert_contains(&message, "permission denied");
    assert_contains(&message, "schema `runwire`");

    db.execute(&format!("CREATE SCHEMA runwire AUTHORIZATION {name}")).await;
    echo(&*launch.start().await).await;
}

#[tokio::test]
async fn a_node_starts_with_fewer_connections_than_its_pool_may_have() {
    let db = Database::new().await;
    let (name, url) = role(&db).await;
    db.execute(&format!("CREATE SCHEMA runwire AUTHORIZATION {name}; ALTER ROLE {name} CONNECTION LIMIT 12"))
        .await;
    let node = Launch::new().env("DATABASE_URL", url).start().await;
    echo(&node).await;
    assert_contains(node.log(), "they will be opened as they are needed");
}

#[tokio::test]
async fn a_database_that_refuses_is_quoted_without_the_password() {
    let db = Database::new().await;
    let (name, url) = role(&db).await;
    let missing =
        refusal(Launch::new().env("DATABASE_URL", url.replace(&format!("/{}", db.name), "/missing"))).await;
    assert_contains(&missing, "database \"missing\" does not exist");

    db.execute(&format!("ALTER ROLE {name} NOLOGIN")).await;
    let barred = refusal(Launch::new().env("DATABASE_URL", url)).await;
    assert_contains(&barred, "not permitted to log in");
    assert!(!(missing + &barred).contains("hunter2"));
}

#[tokio::test]
async fn an_unreachable_database_is_named_without_the_password() {
    // Bound and not listening: the port refuses, and no other test can be given it.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = closed.local_addr().unwrap().to_string();
    let message =
        refusal(Launch::new().env("DATABASE_URL", format!("postgres://me:hunter2@{address}/app"))).await;
    assert_contains(&message, "cannot connect to the database");
    assert_contains(&message, &address);
    assert!(!message.contains("hunter2"));
}

#[tokio::test]
async fn channel_binding_is_reported_as_unsupported_and_the_server_starts() {
    let db = Database::new().await;
    let launch = Launch::new().env("DATABASE_URL", format!("{}&channel_binding=require", db.url()));
    let checked = launch.clone().arg("check").output().await;
    assert!(checked.status.success(), "{}", checked.stderr);
    let node = launch.start().await;
    echo(&node).await;

    for output in [checked.stdout, node.log()] {
        assert_contains(&output, "channel_binding=require in the database URL is not supported");
        assert_contains(&output, "Write sslmode=verify-full instead");
    }
}

#[tokio::test]
async fn several_hosts_are_refused_with_what_to_write_instead() {
    for url in [
        "postgres://me:hunter2@a.invalid:5432,b.invalid:5432/app",
        "postgres://a.invalid,b.invalid/app?password=hunter2",
        "postgres:///app?host=a.invalid,b.invalid&password=hunter2",
    ] {
        let message = refusal(Launch::new().env("DATABASE_URL", url)).await;
        assert_contains(&message, "DATABASE_URL: several hosts are not supported. Write one");
        assert!(!message.contains("hunter2"));
    }
    let db = Database::new().await;
    let comma_in_password = db.url().replace("postgres@", "postgres:a,b@");
    echo(&*Launch::new().env("DATABASE_URL", comma_in_password).start().await).await;
}
