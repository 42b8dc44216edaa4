//! Which folder the private Postgres gets when none is set. Only under root does Postgres run as another
//! user, so only there can the working directory be out of its reach.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use nix::unistd::geteuid;

use super::echo;
use crate::support::*;

/// The folder that a server's banner names. It may be outside the test's own, so it is removed on drop.
struct DataDir(PathBuf);

impl DataDir {
    async fn of(node: &Node) -> Self {
        let folder = named_folder(node).await;
        assert!(folder.join("postgres/data/PG_VERSION").exists(), "no database in {}", folder.display());
        Self(folder)
    }
}

impl Drop for DataDir {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

async fn named_folder(node: &Node) -> PathBuf {
    eventually("the whole banner", async || node.stdout().contains("curl ")).await;
    let banner = node.stdout();
    node.dir().join(banner.lines().find_map(|line| line.split_once("a private Postgres in ")).unwrap().1)
}

fn set_mode(folder: &Path, mode: u32) {
    fs::set_permissions(folder, fs::Permissions::from_mode(mode)).unwrap();
}

/// `runwire check` in the server's working directory.
fn check_beside(node: &Node) -> Output {
    let mut check = Command::new(env!("CARGO_BIN_EXE_runwire"));
    check.env_clear().envs(std::env::var("PATH").map(|path| ("PATH", path)));
    check.arg("check").current_dir(node.dir()).output().unwrap()
}

#[tokio::test]
async fn each_closed_working_directory_gets_data_of_its_own_and_finds_it_again() {
    let node = Launch::new().in_closed_dir().start().await;
    let data = DataDir::of(&node).await;
    assert_eq!(data.0.starts_with(node.dir()), !geteuid().is_root());
    let run = echo(&node).await;

    let other = Launch::new().in_closed_dir().start().await;
    let other_data = DataDir::of(&other).await;
    assert_ne!(other_data.0, data.0);
    other.get(format!("/v1/runs/{run}")).await.error(404, "not_found");
    other.stop().await;

    let while_serving = check_beside(&node);
    node.stop().await;
    let name = data.0.strip_prefix(node.dir()).unwrap_or(&data.0).display();
    for check in [while_serving, check_beside(&node)] {
        assert_contains(String::from_utf8_lossy(&check.stdout), &format!("private Postgres in {name}\n"));
    }

    for mode in [0o700, 0o755] {
        set_mode(node.dir(), mode);
        node.restart().await;
        assert_eq!(named_folder(&node).await, data.0);
        assert_eq!(node.get_run(&run).await["output"], "Hello");
        node.stop().await;
    }
}

#[tokio::test]
async fn a_database_in_the_working_directory_is_never_swapped_for_an_empty_one() {
    let node = Launch::new().start().await;
    assert_eq!(named_folder(&node).await, node.dir().join(".runwire"));
    node.stop().await;

    set_mode(node.dir(), 0o700);
    let check = check_beside(&node);
    if geteuid().is_root() {
        assert!(!check.status.success());
        assert_contains(String::from_utf8_lossy(&check.stderr), ".runwire holds a database; move it");
    } else {
        assert_contains(String::from_utf8_lossy(&check.stdout), "private Postgres in .runwire");
    }

    // What a start that failed leaves behind is no database.
    fs::remove_dir_all(node.dir().join(".runwire/postgres")).unwrap();
    node.restart().await;
    let data = DataDir::of(&node).await;
    assert_eq!(data.0.starts_with(node.dir()), !geteuid().is_root());
    node.stop().await;
}
