//! The user that Postgres runs as. It refuses to run as root.

use std::{
    env,
    ffi::OsStr,
    fs::{self, DirBuilder},
    io::ErrorKind,
    os::unix::{
        fs::{DirBuilderExt, MetadataExt, PermissionsExt, lchown},
        process::CommandExt,
    },
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use nix::unistd::{Gid, Uid, User};

#[derive(Clone, Copy)]
pub struct Account {
    uid: Uid,
    gid: Gid,
}

impl Account {
    /// Chooses the server's own user. Under root it chooses the owner of `home`, or else `postgres` or `nobody`.
    pub fn choose(home: &Path) -> Result<Self> {
        if !Uid::effective().is_root() {
            return Ok(Self { uid: Uid::effective(), gid: Gid::effective() });
        }
        if let Ok(existing) = fs::metadata(home)
            && existing.uid() != 0
        {
            return Ok(Self { uid: existing.uid().into(), gid: existing.gid().into() });
        }
        ["postgres", "nobody"]
            .into_iter()
            .find_map(|name| User::from_name(name).ok().flatten())
            .map(|user| Self { uid: user.uid, gid: user.gid })
            .context(
                "Postgres cannot run as root, and there is no user `postgres` or `nobody`. \
                 Start Runwire as another user, or set DATABASE_URL",
            )
    }

    /// A command without the server's environment, which holds keys, and in a process group of its
    /// own, where a terminal's Ctrl-C does not reach it.
    pub fn command(self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let inherited = env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH");
        command.env_clear().envs(inherited).env("LC_ALL", "C");
        command.current_dir("/").stdin(Stdio::null()).process_group(0);
        if self.uid != Uid::effective() {
            command.uid(self.uid.as_raw()).gid(self.gid.as_raw());
        }
        command
    }

    pub fn can_enter(self, folder: &Path) -> Result<bool> {
        let test = self.command("/bin/sh").args(["-c", r#"test -x "$0""#]).arg(folder).status();
        test.map(|status| status.success()).context("cannot run a program as Postgres's user")
    }

    /// Fails, with the fix, if this user cannot enter some folder on the way to `path`.
    pub fn ensure_reaches(self, path: &Path) -> Result<()> {
        let mut closed = None;
        for folder in path.ancestors() {
            if self.can_enter(folder)? {
                break;
            }
            closed = Some(folder);
        }
        let Some(closed) = closed else { return Ok(()) };
        bail!(
            "the private Postgres cannot run as root, and its user `{}` cannot reach {} \
             because {} is closed to it. Set RUNWIRE_DATA_DIR to a folder that it can reach, \
             such as /var/lib/runwire, or set DATABASE_URL",
            name(self.uid),
            path.display(),
            closed.display(),
        )
    }

    /// Makes sure that `path` is a folder that this user owns and nobody else can enter.
    pub fn make_private(self, path: &Path) -> Result<()> {
        match DirBuilder::new().mode(0o700).create(path) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(error).with_context(|| format!("cannot create {}", path.display()));
            }
            _ => {}
        }
        let found = fs::symlink_metadata(path)?;
        let owner = Uid::from_raw(found.uid());
        ensure!(found.is_dir(), "{} is not a folder. Move it away", path.display());
        ensure!(
            owner == self.uid || owner == Uid::effective(),
            "{} belongs to the user `{}`. Start Runwire as that user, \
             or set RUNWIRE_DATA_DIR to another folder",
            path.display(),
            name(owner),
        );
        fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
        if owner != self.uid {
            lchown(path, Some(self.uid.as_raw()), Some(self.gid.as_raw()))
                .with_context(|| format!("cannot give {} to `{}`", path.display(), name(self.uid)))?;
        }
        Ok(())
    }
}

fn name(uid: Uid) -> String {
    User::from_uid(uid).ok().flatten().map_or_else(|| uid.to_string(), |user| user.name)
}
