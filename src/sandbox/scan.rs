//! Finds what a command has changed in its tree, once all of its processes have ended.

use std::{
    collections::HashSet,
    fs::{self, Metadata, Permissions},
    io,
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use super::{
    cache::remove_all,
    tree::{Stamp, Tree, next_chunk, open},
    watcher::Watcher,
};
use crate::{
    config::CommandRules,
    domain::{
        Entry, EntryKind, hex_digest,
        workspace::{OUTPUTS, file_path},
    },
};

/// Within one tick of the clock, a file can change again and keep its stamp.
const CLOCK_TICK: Duration = Duration::from_millis(10);
const MAX_LEFT_OUT: usize = 20;

/// A path, and what is there.
type Found = (String, Metadata);

impl Tree {
    /// Returns the changes, or why none can be kept. What a workspace cannot hold is removed, and named in `left_out`.
    pub fn scan(&mut self, rules: &CommandRules, left_out: &mut Vec<String>) -> Result<Vec<Entry>, String> {
        let failed = |error: io::Error| format!("the workspace cannot be read: {error}");
        let mut changes = Vec::new();
        let found = match self.touched_files() {
            Some(files) => files,
            None => {
                let found = self.walk(rules.workspace_files, left_out).map_err(failed)?;
                let present: HashSet<&String> = found.iter().map(|(path, _)| path).collect();
                changes.extend(self.known.keys().filter(|path| !present.contains(path)).map(Entry::deleted));
                changes.iter().for_each(|change| drop(self.forget(&change.path)));
                found
            }
        };
        // The sizes come first, so that nothing too large is ever read.
        self.ensure_within(rules, &found)?;
        for (path, metadata) in found {
            changes.extend(self.look_at(path, &metadata).map_err(failed)?);
        }
        self.changed.extend(changes.iter().map(|change| change.path.clone()));
        Ok(changes)
    }

    /// The only files that may have changed, if the events show that much.
    fn touched_files(&mut self) -> Option<Vec<Found>> {
        let paths = self.watcher.as_mut().and_then(Watcher::take_touched_files)?;
        let plain_file = |path: String| {
            let metadata = self.root().join(&path).symlink_metadata().ok()?;
            let is_plain = metadata.is_file() && metadata.nlink() == 1 && file_path(&path).is_ok();
            (is_plain && !self.has_hard_links).then_some((path, metadata))
        };
        paths.into_iter().map(plain_file).collect()
    }

    /// All files, links and empty folders. It stops once it has more than `most`.
    fn walk(&mut self, most: usize, left_out: &mut Vec<String>) -> io::Result<Vec<Found>> {
        let mut found = Vec::new();
        let mut folders = vec![(String::new(), self.root().symlink_metadata()?)];
        self.has_hard_links = false;
        while found.len() <= most
            && let Some((folder, metadata)) = folders.pop()
        {
            let place = self.root().join(&folder);
            allow(&place, &metadata, 0o700)?;
            self.watch(&folder);
            let count_before = found.len() + folders.len();
            for item in fs::read_dir(&place)?.take(most + 1) {
                let item = item?;
                let metadata = item.metadata()?;
                let path = Path::new(&folder).join(item.file_name());
                match path
                    .to_str()
                    .filter(|path| file_path(path).is_ok() && can_be_stored(&item.path(), &metadata))
                {
                    Some(path) if metadata.is_dir() => folders.push((path.into(), metadata)),
                    Some(path) => {
                        self.has_hard_links |= metadata.nlink() > 1;
                        found.push((path.into(), metadata));
                    }
                    None => {
                        if metadata.is_dir() {
                            remove_all(&item.path())
                        } else {
                            fs::remove_file(item.path())?
                        }
                        left_out.extend(
                            (left_out.len() < MAX_LEFT_OUT).then(|| path.to_string_lossy().into_owned()),
                        );
                    }
                }
            }
            let is_always_there = ["", OUTPUTS.trim_end_matches('/')].contains(&folder.as_str());
            if found.len() + folders.len() == count_before && !is_always_there {
                found.push((folder, metadata));
            }
        }
        Ok(found)
    }

    fn ensure_within(&self, rules: &CommandRules, found: &[Found]) -> Result<(), String> {
        let mut files = self.known.len();
        let mut bytes = self.bytes;
        for (path, metadata) in found {
            let size = if metadata.is_file() { metadata.size() } else { 0 };
            let known_size = self.known.get(path).map(|known| known.entry.size as u64);
            if size > rules.file_bytes && Some(size) != known_size {
                return Err(format!("{path:?} is larger than file_bytes ({})", rules.file_bytes));
            }
            files += usize::from(known_size.is_none());
            bytes = bytes - known_size.unwrap_or(0) + size;
        }
        if files > rules.workspace_files {
            return Err(format!("the workspace would pass workspace_files ({})", rules.workspace_files));
        }
        if bytes > rules.workspace_bytes.max(self.bytes) {
            return Err(format!("the workspace would pass workspace_bytes ({})", rules.workspace_bytes));
        }
        Ok(())
    }

    /// Returns the path's entry if that has changed.
    fn look_at(&mut self, path: String, metadata: &Metadata) -> io::Result<Option<Entry>> {
        let known = self.known.get(&path);
        if known.is_some_and(|known| known.stamp == Some(Stamp::of(metadata))) {
            return Ok(None);
        }
        let place = self.root().join(&path);
        let mut entry = Entry { path, ..Entry::default() };
        if metadata.is_dir() {
            entry.kind = EntryKind::Folder;
        } else if metadata.is_symlink() {
            entry.kind = EntryKind::Link;
            entry.target = fs::read_link(&place)?.to_str().map(Into::into);
        } else {
            entry.kind = if metadata.mode() & 0o100 == 0 { EntryKind::File } else { EntryKind::Executable };
            entry.modified =
                metadata.mtime().max(0).saturating_mul(1_000_000_000).saturating_add(metadata.mtime_nsec());
            allow(&place, metadata, 0o400)?;
            let mut file = open(&place)?;
            while let chunk = next_chunk(&mut file)?
                && !chunk.is_empty()
            {
                entry.size += chunk.len() as i64;
                entry.chunks.push(hex_digest(&chunk));
            }
        }
        let has_changed = known.is_none_or(|known| known.entry != entry);
        let changed_at = UNIX_EPOCH + Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
        let is_settled = changed_at + CLOCK_TICK < SystemTime::now();
        self.note(entry.clone(), is_settled.then(|| Stamp::of(metadata)));
        Ok(has_changed.then_some(entry))
    }
}

/// Pipes, sockets and devices cannot.
fn can_be_stored(place: &Path, metadata: &Metadata) -> bool {
    metadata.is_file()
        || metadata.is_dir()
        || fs::read_link(place).is_ok_and(|target| target.to_str().is_some())
}

/// Gives the owner back the rights that a command has taken away. `place` is no link.
fn allow(place: &Path, metadata: &Metadata, rights: u32) -> io::Result<()> {
    if metadata.mode() & rights == rights {
        return Ok(());
    }
    fs::set_permissions(place, Permissions::from_mode(metadata.mode() & 0o777 | rights))
}
