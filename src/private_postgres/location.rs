//! Where the data goes when `RUNWIRE_DATA_DIR` is not set.

use std::{
    env,
    fs::{self, Permissions},
    io::{self, ErrorKind},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use nix::unistd::geteuid;

use super::{
    account::Account,
    folder::{Folder, path_hash},
};

const LOCAL: &str = ".runwire";
/// Holds a data folder for each working directory that Postgres's user cannot reach.
const FALLBACK_PARENT: &str = "/var/lib/runwire-data";

/// `.runwire`, unless the server is root and Postgres's user cannot reach that, as under `/root`.
///
/// A folder that already holds a database wins, so that a change of permissions never swaps it for
/// an empty one.
pub fn default_data_dir() -> Result<PathBuf> {
    let local = PathBuf::from(LOCAL);
    if !geteuid().is_root() || Folder::has_database(&local) {
        return Ok(local);
    }
    let working_dir = env::current_dir().context("cannot read the working directory")?;
    let fallback = Path::new(FALLBACK_PARENT).join(path_hash(&working_dir));
    if Folder::has_database(&fallback) {
        return Ok(fallback);
    }

    // `.runwire` may be a link to somewhere else.
    let target = local.canonicalize().ok();
    let parent = target.as_deref().and_then(Path::parent).unwrap_or(&working_dir);
    if Account::choose(&local.join("postgres"))?.can_enter(parent)? {
        return Ok(local);
    }
    create_fallback_parent().with_context(|| {
        format!(
            "the private Postgres's user cannot reach {}, and {FALLBACK_PARENT} cannot be created. \
             Set RUNWIRE_DATA_DIR to a folder that it can reach, or set DATABASE_URL",
            parent.display()
        )
    })?;
    Ok(fallback)
}

fn create_fallback_parent() -> io::Result<()> {
    match fs::create_dir(FALLBACK_PARENT) {
        // The mode is set afterwards, since a strict umask would shut Postgres's user out.
        Ok(()) => fs::set_permissions(FALLBACK_PARENT, Permissions::from_mode(0o755)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}
