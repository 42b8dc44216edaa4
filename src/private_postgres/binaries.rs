//! Finds Postgres's programs on this machine.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use nix::unistd::geteuid;

use super::{account::Account, folder::Folder};

const OLDEST_VERSION: u32 = 15;

/// Where Debian, Red Hat and Homebrew keep a folder per version, and how its name starts.
const USUAL_PLACES: [(&str, &str); 5] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
];

#[derive(Clone)]
pub struct Binaries {
    bin: PathBuf,
    account: Account,
}

impl Binaries {
    pub fn new(bin: PathBuf, account: Account) -> Self {
        Self { bin, account }
    }

    /// Finds the version that wrote the folder's data, or the newest version if there is no data yet.
    pub fn find(folder: &Folder) -> Option<Self> {
        let downloads = download_dir();
        let usual = USUAL_PLACES.into_iter().map(|(parent, prefix)| (Path::new(parent), prefix));
        let versioned = usual.chain([(downloads.as_path(), "")]).flat_map(|(parent, prefix)| {
            let entries = fs::read_dir(parent).into_iter().flatten().flatten();
            entries
                .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
                .map(|entry| entry.path().join("bin"))
        });
        let path = env::var_os("PATH").unwrap_or_default();
        let candidates: BTreeSet<PathBuf> = env::split_paths(&path)
            .chain(versioned)
            .filter_map(|bin| Some(bin.join("postgres").canonicalize().ok()?.parent()?.to_owned()))
            .filter(|bin| bin.join("initdb").exists())
            .collect();

        let wanted = folder.data_version();
        candidates
            .into_iter()
            .map(|bin| Self::new(bin, folder.account))
            .filter_map(|binaries| Some((binaries.version()?, binaries)))
            .filter(|(version, _)| wanted.map_or(*version >= OLDEST_VERSION, |wanted| *version == wanted))
            .min_by_key(|(version, _)| Reverse(*version))
            .map(|(_, binaries)| binaries)
    }

    pub fn command(&self, program: &str) -> Command {
        self.account.command(self.bin.join(program))
    }

    /// Runs each program that the server needs. The error is what the first to fail printed.
    pub fn try_out(&self) -> Result<(), String> {
        for program in ["postgres", "initdb"] {
            let output = self.command(program).arg("--version").output();
            let output = output.map_err(|error| format!("{program}: {error}"))?;
            if !output.status.success() {
                let stderr = String::from_utf8_lossy(&output.stderr);
                return Err(format!("{program} ended with {}\n  {stderr}", output.status).trim_end().into());
            }
        }
        Ok(())
    }

    /// The major version, or `None` if Postgres's user cannot run these programs.
    fn version(&self) -> Option<u32> {
        let output = self.command("postgres").arg("--version").output().ok()?;
        // For example `postgres (PostgreSQL) 15.8 (Debian 15.8-0+deb12u1)`.
        let text = String::from_utf8(output.stdout).ok()?;
        text.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
    }
}

/// Where a user's downloads of Postgres go. Root's are outside its home, which Postgres's user cannot enter.
pub fn download_dir() -> PathBuf {
    match env::home_dir() {
        Some(home) if !geteuid().is_root() => home.join(".cache/runwire/postgres"),
        _ => "/var/cache/runwire/postgres".into(),
    }
}
