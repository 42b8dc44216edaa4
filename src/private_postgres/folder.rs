//! The data folder, used by one server at a time.
//!
//! ```text
//! lock            locked by the server
//! postgres.log    locked by Postgres's processes
//! postgres/       closed to other users: the socket, and the database in data/
//! ```

use std::{
    fs::{self, File, TryLockError},
    os::unix::{
        ffi::OsStrExt,
        fs::{OpenOptionsExt, PermissionsExt},
    },
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use url::form_urlencoded;

use super::account::Account;
use crate::{config::Secret, domain::hex_digest};

/// With no TCP, the port only names the socket.
pub const PORT: u16 = 5432;
pub const SUPERUSER: &str = "postgres";
const LOCK: &str = "lock";
const DATA: &str = "postgres/data";
/// A socket's path has at most 103 bytes on macOS and 107 on Linux, of which its name takes 14.
const MAX_SOCKET_FOLDER_BYTES: usize = 89;
/// A server that was killed a moment ago may still hold the lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Folder {
    root: PathBuf,
    pub account: Account,
    pub sockets: String,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let unusable = || {
            format!(
                "cannot use {} for the private Postgres. \
                 Set RUNWIRE_DATA_DIR to a folder that this user can write, or set DATABASE_URL",
                path.display()
            )
        };
        let root = create(path).with_context(unusable)?;
        let lock = open_private(&root.join(LOCK)).with_context(unusable)?;
        ensure!(
            lock_within(&lock, LOCK_TIMEOUT).with_context(unusable)? == Lock::Ours,
            "another Runwire is using {}. Stop it, or set RUNWIRE_DATA_DIR to another folder, \
             or give both the same DATABASE_URL",
            root.display()
        );

        let home = root.join("postgres");
        let account = Account::choose(&home)?;
        let mut reached = account.ensure_reaches(&root);
        if Self::has_database(&root) {
            reached =
                reached.with_context(|| format!("{} holds a database; move it to keep it", root.display()));
        }
        reached?;
        account.make_private(&home)?;
        let sockets = socket_folder(&home);
        account.make_private(sockets.as_ref())?;
        let folder = Self { root, account, sockets, _lock: lock };
        open_private(&folder.log())?.set_len(0)?;
        Ok(folder)
    }

    pub fn has_database(path: &Path) -> bool {
        path.join(DATA).exists()
    }

    pub fn is_locked(path: &Path) -> bool {
        File::open(path.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    }

    pub fn url(&self) -> Secret {
        // libpq does not read `+` as a space.
        let host =
            form_urlencoded::byte_serialize(self.sockets.as_bytes()).collect::<String>().replace('+', "%20");
        Secret::new(format!("postgres://{SUPERUSER}@localhost:{PORT}/postgres?host={host}&sslmode=disable"))
    }

    pub fn data(&self) -> PathBuf {
        self.root.join(DATA)
    }

    pub fn log(&self) -> PathBuf {
        self.root.join("postgres.log")
    }

    /// The major version of Postgres that wrote the data, if there is any.
    pub fn data_version(&self) -> Option<u32> {
        fs::read_to_string(self.data().join("PG_VERSION")).ok()?.trim().parse().ok()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if !Path::new(&self.sockets).starts_with(&self.root) {
            let _ = fs::remove_dir(&self.sockets);
        }
    }
}

/// Returns the absolute path. A folder that already holds something may be shared with other
/// things, so it keeps its permissions and gets no `.gitignore`.
fn create(path: &Path) -> std::io::Result<PathBuf> {
    fs::create_dir_all(path)?;
    if fs::read_dir(path)?.next().is_none() {
        // Under root, Postgres's user has to pass through.
        let mode = fs::metadata(path)?.permissions().mode();
        if nix::unistd::geteuid().is_root() {
            fs::set_permissions(path, fs::Permissions::from_mode(mode | 0o011))?;
        }
        fs::write(path.join(".gitignore"), "*\n")?;
    }
    path.canonicalize()
}

/// `home`, or a folder in `/tmp` if that path is too long for a socket or has special characters.
fn socket_folder(home: &Path) -> String {
    match home.to_str() {
        Some(home) if home.len() <= MAX_SOCKET_FOLDER_BYTES && !home.contains(['"', ',', '\n']) => {
            home.to_owned()
        }
        _ => format!("/tmp/runwire-{}", path_hash(home)),
    }
}

/// A short name that stands for `path`. Folders on users' disks are found by it, so it must not change.
pub fn path_hash(path: &Path) -> String {
    format!("{:.16}", hex_digest(path.as_os_str().as_bytes()))
}

pub fn open_private(path: &Path) -> std::io::Result<File> {
    File::options().create(true).append(true).mode(0o600).open(path)
}

#[derive(PartialEq)]
pub enum Lock {
    Ours,
    HeldElsewhere,
}

pub fn lock_within(file: &File, timeout: Duration) -> std::io::Result<Lock> {
    let deadline = Instant::now() + timeout;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Lock::Ours),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(Lock::HeldElsewhere),
            Err(TryLockError::WouldBlock) => thread::sleep(POLL_INTERVAL),
        }
    }
}
