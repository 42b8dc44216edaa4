//! Another program that listens on a port, such as nginx or PgBouncer.

use std::{
    fs,
    net::{SocketAddr, TcpListener, TcpStream},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command},
};

use tempfile::TempDir;

use super::eventually;

/// It is killed when dropped.
pub struct Daemon {
    pub address: SocketAddr,
    child: Child,
    _dir: TempDir,
}

impl Daemon {
    /// `command` gets a folder for its files and a free address, and must stay in the foreground.
    pub async fn start(command: impl FnOnce(&Path, SocketAddr) -> Command) -> Self {
        let dir = TempDir::with_prefix("runwire-daemon-").unwrap();
        fs::set_permissions(&dir, fs::Permissions::from_mode(0o755)).unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let child = command(dir.path(), address).spawn().expect("the program is installed");
        let mut daemon = Self { address, child, _dir: dir };
        eventually("the program to listen", async || {
            assert_eq!(daemon.child.try_wait().unwrap(), None, "the program exited");
            TcpStream::connect(address).is_ok()
        })
        .await;
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
