//! A synchronous standby of a test's own Postgres, and the failover to it.

use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
    path::PathBuf,
};

use runwire::PrivatePostgres;
use tempfile::TempDir;
use tokio::process::Command;

use super::{Cluster, Database, eventually, postgres::query};

/// A folder for a standby's data. It is removed when dropped.
pub struct BaseBackup {
    dir: TempDir,
}

impl BaseBackup {
    /// Returns the folder, and the command that fills it.
    pub async fn prepare(cluster: &Cluster) -> (Self, Command) {
        // The standby must find the primary's log after a restart, and commits wait until it is back.
        query(&cluster.url, "ALTER SYSTEM SET wal_keep_size = '256MB'").await;
        query(&cluster.url, "ALTER SYSTEM SET wal_retrieve_retry_interval = '100ms'").await;
        query(&cluster.url, "SELECT pg_reload_conf()::text").await;

        let dir = TempDir::with_prefix_in("standby-", &cluster.root).unwrap();
        fs::set_permissions(&dir, fs::Permissions::from_mode(0o755)).unwrap();
        let home = dir.path().join("postgres");
        let account = fs::metadata(cluster.root.join("postgres")).unwrap();
        fs::create_dir(&home).unwrap();
        chown(&home, Some(account.uid()), Some(account.gid())).unwrap();

        let mut command = cluster.command("pg_basebackup");
        command.args(["--checkpoint=fast", "--no-sync", "--no-manifest", "--write-recovery-conf"]);
        command.args(["--dbname", cluster.url.as_str(), "--pgdata"]).arg(home.join("data"));
        (Self { dir }, command)
    }

    pub async fn start(self) -> Standby {
        let postgres = PrivatePostgres::start(self.dir.path()).await.expect("the standby starts");
        Standby { postgres, dir: self.dir.keep() }
    }
}

pub struct Standby {
    postgres: PrivatePostgres,
    dir: PathBuf,
}

impl Standby {
    /// From now on, the primary confirms no commit that this standby lacks.
    pub async fn make_synchronous(&self, primary: &Database) {
        set_synchronous_standbys(primary, "*").await;
        self.catch_up(primary).await;
    }

    /// Waits until it has all that was committed so far. A primary that has crashed shows commits that it never confirmed.
    pub async fn catch_up(&self, primary: &Database) {
        let written = primary.column("SELECT pg_current_wal_lsn()").await.remove(0);
        let in_step = format!("pg_stat_replication WHERE sync_state = 'sync' AND flush_lsn >= '{written}'");
        eventually("the standby to catch up", async || primary.count(&in_step).await == 1).await;
    }

    /// Stops it from following, and waits until the primary has a commit that this standby will never get.
    pub async fn cut_off(&self, primary: &Database) {
        self.execute("ALTER SYSTEM SET primary_conninfo = ''").await;
        self.execute("SELECT pg_reload_conf()::text").await;
        eventually("the standby to hang up", async || primary.count("pg_stat_replication").await == 0).await;
        let waiting = "pg_stat_activity WHERE wait_event = 'SyncRep'";
        eventually("a commit to wait for the standby", async || primary.count(waiting).await > 0).await;
    }

    /// Crashes the primary for good, and takes over its role and its address.
    pub async fn take_over(self, cluster: &Cluster, db: &Database) {
        let old_data = cluster.dir.lock().join("postgres/data");
        // Its supervisor must not bring it back, with commits that the standby lacks.
        fs::remove_file(old_data.join("PG_VERSION")).unwrap();
        cluster.crash().await;
        self.execute("SELECT pg_promote()::text").await;

        let address = db.socket();
        let url = self.url();
        let (_, folder) = url.query_pairs().find(|(name, _)| name == "host").unwrap();
        fs::create_dir_all(address.parent().unwrap()).unwrap();
        let _ = fs::remove_file(&address);
        symlink(PathBuf::from(&*folder).join(address.file_name().unwrap()), &address).unwrap();
        *cluster.dir.lock() = self.dir;
        *cluster.postgres.lock() = Some(self.postgres);
        tokio::task::spawn_blocking(|| fs::remove_dir_all(old_data));
    }

    /// Lets the primary go on alone.
    pub async fn dismiss(self, primary: &Database) {
        set_synchronous_standbys(primary, "").await;
        self.postgres.stop().await;
    }

    fn url(&self) -> url::Url {
        self.postgres.url().expose().parse().unwrap()
    }

    async fn execute(&self, sql: &str) {
        query(&self.url(), sql).await;
    }
}

async fn set_synchronous_standbys(primary: &Database, names: &str) {
    primary.execute(&format!("ALTER SYSTEM SET synchronous_standby_names = '{names}'")).await;
    primary.execute("SELECT pg_reload_conf()::text").await;
    // It is the checkpointer that passes this setting on to the other processes.
    primary.execute("CHECKPOINT").await;
}
