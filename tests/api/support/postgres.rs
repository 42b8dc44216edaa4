//! Postgres for tests: one cluster that all share, or one of a test's own.

use std::{
    fs,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering},
};

use nix::{sys::signal::kill, unistd::Pid};
use parking_lot::Mutex;
use runwire::PrivatePostgres;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use tempfile::TempDir;
use tokio::sync::{OnceCell, Semaphore, SemaphorePermit};
use url::Url;

use super::{Launch, Proxy, Signal, eventually};

static SHARED: OnceCell<Cluster> = OnceCell::const_new();
/// The name of a database in the shared cluster that has the schema, and no rows.
static MIGRATED: OnceCell<String> = OnceCell::const_new();
/// Keeps the shared cluster within its connections, however many cores run tests.
static SEATS: Semaphore = Semaphore::const_new(6);
/// Shared databases whose test is over. `Drop` cannot wait for SQL, so the next test drops them.
static FINISHED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A static is never dropped, so another process removes its folder: once its input closes, which
/// the kernel sees to, and Postgres has stopped.
const JANITOR: &str = r#"
    read -r _
    for _ in $(seq 300); do [ -n "$(find "$0" -maxdepth 4 -name postmaster.pid)" ] || break; sleep 0.1; done
    rm -rf "$0"
"#;

pub struct Cluster {
    pub(super) postgres: Mutex<Option<PrivatePostgres>>,
    pub(super) url: Url,
    /// Holds the folders of standbys too.
    pub(super) root: PathBuf,
    /// The primary's folder. It is `root` until a failover.
    pub(super) dir: Mutex<PathBuf>,
    _janitor: Child,
}

impl Cluster {
    pub async fn new() -> Self {
        let dir = TempDir::with_prefix("runwire-pg-").unwrap().keep();
        fs::set_permissions(&dir, fs::Permissions::from_mode(0o755)).unwrap();
        let mut janitor = Command::new("sh");
        janitor.args(["-c", JANITOR]).arg(&dir).process_group(0);
        let janitor = janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();

        let postgres = PrivatePostgres::start(&dir).await.expect("Postgres starts");
        let url = postgres.url().expose().parse().unwrap();
        // Commits still reach the kernel, and tests crash only processes.
        query(&url, "ALTER SYSTEM SET fsync = off").await;
        query(&url, "SELECT pg_reload_conf()::text").await;
        let postgres = Mutex::new(Some(postgres));
        Self { postgres, url, root: dir.clone(), dir: Mutex::new(dir), _janitor: janitor.unwrap() }
    }

    /// A new, empty database.
    pub async fn database(&self) -> Database {
        self.copy_of("template1", &mut connect(&self.url).await).await
    }

    async fn copy_of(&self, template: &str, connection: &mut PgConnection) -> Database {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("test_{}", COUNT.fetch_add(1, Ordering::Relaxed));
        query_on(connection, &format!("CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")).await;
        let mut url = self.url.clone();
        url.set_path(&name);
        Database { name, url, seat: None, reader: Mutex::default() }
    }

    /// The schema `runwire` and its rows, as plain statements that any supported Postgres takes.
    pub fn dump(&self, db: &Database) -> String {
        let mut pg_dump = self.postgres.lock().as_ref().expect("Postgres is running").command("pg_dump");
        pg_dump.args(["--schema=runwire", "--inserts", "--no-owner", "--no-privileges", &db.url()]);
        let output = pg_dump.output().expect("pg_dump starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        // Comments, psql's own commands, and a setting that exists only from Postgres 17 on.
        let unwanted = ["--", "\\", "SET transaction_timeout"];
        let is_wanted = |line: &&str| !line.is_empty() && !unwanted.iter().any(|it| line.starts_with(it));
        str::from_utf8(&output.stdout)
            .unwrap()
            .lines()
            .filter(is_wanted)
            .flat_map(|line| [line, "\n"])
            .collect()
    }

    /// One of Postgres's programs, of its version and as its user. It is killed when dropped.
    pub fn command(&self, program: &str) -> tokio::process::Command {
        let command = self.postgres.lock().as_ref().expect("Postgres is running").command(program);
        let mut command = tokio::process::Command::from(command);
        command.kill_on_drop(true);
        command
    }

    /// A clean shutdown.
    pub async fn stop(&self) {
        let postgres = self.postgres.lock().take();
        postgres.expect("Postgres is running").stop().await;
    }

    /// Ends every process without a checkpoint, so the next start must recover from the WAL.
    pub async fn crash(&self) {
        let pid = self.postgres.lock().as_ref().expect("Postgres is running").pid();
        kill(Pid::from_raw(pid.cast_signed()), Signal::SIGQUIT).unwrap();
        eventually("Postgres to go", async || PgConnection::connect(self.url.as_str()).await.is_err()).await;
        self.stop().await;
    }

    /// Starts it again after [`Self::stop`] or [`Self::crash`].
    pub async fn start(&self) {
        let dir = self.dir.lock().clone();
        let postgres = PrivatePostgres::start(&dir).await.expect("Postgres starts");
        *self.postgres.lock() = Some(postgres);
    }
}

pub struct Database {
    pub name: String,
    url: Url,
    seat: Option<SemaphorePermit<'static>>,
    /// Kept between reads, since a new connection costs Postgres far more than a test's query does.
    reader: Mutex<Option<PgConnection>>,
}

impl Database {
    /// A new, empty database in the shared cluster.
    pub async fn new() -> Self {
        Self::copy_of("template1").await
    }

    /// The same, but with the schema, which is quicker to copy than for a server to create.
    pub(super) async fn migrated() -> Self {
        let template = MIGRATED.get_or_init(async || {
            let template = SHARED.get_or_init(Cluster::new).await.database().await;
            Launch::new().env("DATABASE_URL", template.url()).start().await.stop().await;
            template.execute("DELETE FROM runwire.nodes").await;
            template.name.clone()
        });
        Self::copy_of(template.await).await
    }

    async fn copy_of(template: &str) -> Self {
        let seat = SEATS.acquire().await.unwrap();
        let cluster = SHARED.get_or_init(Cluster::new).await;
        let mut connection = connect(&cluster.url).await;
        let finished = std::mem::take(&mut *FINISHED.lock());
        for name in finished {
            query_on(&mut connection, &format!("DROP DATABASE {name} WITH (FORCE)")).await;
        }
        let mut database = cluster.copy_of(template, &mut connection).await;
        database.seat = Some(seat);
        database
    }

    /// A second database in the shared cluster, for a test that has one already.
    pub async fn sibling(&self) -> Self {
        SHARED.get().expect("the shared cluster is running").database().await
    }

    pub fn url(&self) -> String {
        self.url.to_string()
    }

    pub fn url_via(&self, proxy: &Proxy) -> String {
        format!("postgres://{}@{}/{}?sslmode=disable", self.url.username(), proxy.address(), self.name)
    }

    /// The Unix socket, which is the only way in.
    pub fn socket(&self) -> PathBuf {
        let (_, folder) = self.url.query_pairs().find(|(name, _)| name == "host").unwrap();
        format!("{folder}/.s.PGSQL.{}", self.url.port().unwrap()).into()
    }

    /// A superuser's connection.
    pub async fn connect(&self) -> PgConnection {
        connect(&self.url).await
    }

    /// `LOCK runwire.` this, until the connection is dropped.
    pub async fn lock(&self, table_and_mode: &str) -> PgConnection {
        let mut connection = self.connect().await;
        let sql = AssertSqlSafe(format!("BEGIN; LOCK runwire.{table_and_mode}"));
        sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
        connection
    }

    /// Waits until `count` statements that contain `fragment` wait for a lock.
    pub async fn until_blocked(&self, fragment: &str, count: usize) {
        let blocked = format!(
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%{fragment}%'"
        );
        eventually(&format!("`{fragment}` to be blocked"), async || self.count(&blocked).await >= count)
            .await;
    }

    /// Runs statements for their effect.
    pub async fn execute(&self, sql: &str) {
        query(&self.url, sql).await;
    }

    /// The first column of each row, as Postgres prints it.
    pub async fn column(&self, sql: &str) -> Vec<String> {
        let mut kept = self.reader.lock().take();
        // The test may have restarted Postgres, or ended its connections.
        if let Some(connection) = &mut kept
            && connection.ping().await.is_err()
        {
            kept = None;
        }
        let mut connection = match kept {
            Some(connection) => connection,
            None => self.connect().await,
        };
        let column = query_on(&mut connection, sql).await;
        *self.reader.lock() = Some(connection);
        column
    }

    /// `SELECT count(*) FROM` this.
    pub async fn count(&self, from: &str) -> usize {
        self.column(&format!("SELECT count(*) FROM {from}")).await[0].parse().unwrap()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if self.seat.is_some() {
            FINISHED.lock().push(self.name.clone());
        }
    }
}

async fn connect(url: &Url) -> PgConnection {
    PgConnection::connect(url.as_str()).await.expect("Postgres accepts a connection")
}

pub(super) async fn query(url: &Url, sql: &str) {
    let mut connection = connect(url).await;
    query_on(&mut connection, sql).await;
    let _ = connection.close().await;
}

async fn query_on(connection: &mut PgConnection, sql: &str) -> Vec<String> {
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(connection).await;
    let rows = rows.unwrap_or_else(|error| panic!("{error}, in: {sql}"));
    // Unprepared statements return every type as text.
    rows.iter().map(|row| row.get_unchecked::<Option<String>, _>(0).unwrap_or_default()).collect()
}
