//! Staging a file's bytes, and a commit of changes.

use std::{collections::HashSet, mem, pin::pin};

use futures_util::TryStreamExt;

use super::{Error, Result, Workspace};
use crate::{
    cpu,
    domain::{
        BlockId, Effect, Entry, EntryKind, FileId, OutputFile, hex_digest, media,
        workspace::{CHUNK_BYTES, OUTPUTS, folders_of, numbered},
    },
    store::{StagedCommit, StoredEntry, commit_workspace},
};

/// Each output is an event and a row of its own.
const MAX_OUTPUTS_PER_CALL: usize = 200;

/// Stages a file's chunks as its bytes arrive.
pub struct FileWriter<'a> {
    workspace: &'a Workspace,
    entry: Entry,
    pending: Vec<u8>,
}

impl FileWriter<'_> {
    pub async fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        self.entry.size += bytes.len() as i64;
        let limit = self.workspace.config.limits.file_bytes;
        if self.entry.size as usize > limit {
            return Err(Error::TooLarge(format!("the file is larger than file_bytes ({limit})")));
        }
        while !bytes.is_empty() {
            let (fitting, rest) = bytes.split_at(bytes.len().min(CHUNK_BYTES - self.pending.len()));
            self.pending.extend_from_slice(fitting);
            bytes = rest;
            if self.pending.len() == CHUNK_BYTES {
                self.flush().await?;
            }
        }
        Ok(())
    }

    pub async fn finish(mut self) -> Result<Entry> {
        if !self.pending.is_empty() {
            self.flush().await?;
        }
        Ok(self.entry)
    }

    async fn flush(&mut self) -> Result<()> {
        let bytes = mem::take(&mut self.pending);
        let digest = cpu::sized(bytes.len(), || hex_digest(&bytes));
        self.entry.chunks.push(digest.clone());
        self.workspace.stage_chunks(&[(digest, bytes)]).await
    }
}

impl Workspace {
    pub fn writer(&self, path: String) -> FileWriter<'_> {
        FileWriter { workspace: self, entry: Entry::file(path, 0, vec![]), pending: vec![] }
    }

    pub async fn stage_file(&self, path: String, bytes: &[u8]) -> Result<Entry> {
        let mut writer = self.writer(path);
        writer.write(bytes).await?;
        writer.finish().await
    }

    /// Stages those of the chunks that the owner has already, and returns their digests.
    pub async fn keep_chunks(&self, digests: &[&str]) -> Result<Vec<String>> {
        let kept = self.query(|| self.store.keep_chunks(&self.owner, digests)).await?;
        self.staged.digests.lock().extend(kept.iter().cloned());
        Ok(kept)
    }

    /// Takes each chunk's digest and bytes.
    pub async fn stage_chunks(&self, chunks: &[(String, Vec<u8>)]) -> Result<()> {
        self.ensure_storage(chunks.iter().map(|(_, bytes)| bytes.len()).sum()).await?;
        self.staged.digests.lock().extend(chunks.iter().map(|(digest, _)| digest.clone()));
        self.query(|| self.store.stage_chunks(&self.owner, chunks)).await
    }

    async fn ensure_storage(&self, bytes: usize) -> Result<()> {
        let quota = self.query(|| self.store.quota_status(&self.owner, &self.config.quota)).await?;
        quota.storage_exceeded_by(bytes).map_or(Ok(()), |limit| Err(Error::Full(limit)))
    }

    /// The entry for a copy of `file` at `path`. The bytes are copied only if they are another owner's.
    pub async fn stage_copy(&self, path: String, file: StoredEntry) -> Result<Entry> {
        if file.owner == self.owner {
            return Ok(Entry { path, ..file.entry });
        }
        let mut writer = self.writer(path);
        let mut chunks = pin!(self.read(file));
        while let Some(chunk) = chunks.try_next().await? {
            writer.write(&chunk).await?;
        }
        writer.finish().await
    }

    /// `path` if nothing is there and it is not `taken`, and else the first such path with a number.
    pub async fn free_path(&self, path: &str, taken: &[Entry]) -> Result<String> {
        let folder = folders_of(path).next_back().unwrap_or_default();
        let listed = self.list(folder, "", self.config.limits.workspace_files).await?;
        let entries = listed.iter().map(|stored| &stored.entry).chain(taken);
        let used: HashSet<&str> =
            entries.flat_map(|entry| folders_of(&entry.path).chain([entry.path.as_str()])).collect();
        Ok(numbered(path).find(|path| !used.contains(path.as_str())).expect("the numbers never end"))
    }

    /// Fails if any of these files would be in the place of a folder or inside a file, or would pass a limit.
    pub async fn ensure_fits(&self, files: &[Entry]) -> Result<()> {
        let paths: HashSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
        let folders: HashSet<&str> = files.iter().flat_map(|file| folders_of(&file.path)).collect();
        let (mut count, mut bytes) = match self.head {
            Some(head) => self.query(|| self.store.workspace_size(head)).await?,
            None => (0, 0),
        };
        for StoredEntry { entry, .. } in self.entries(&Vec::from_iter(paths.union(&folders).copied())).await?
        {
            match (entry.kind == EntryKind::Folder, paths.contains(entry.path.as_str())) {
                (true, true) => return Err(Error::Refused(format!("{:?} is a folder", entry.path))),
                (false, false) => return Err(Error::Refused(format!("{:?} is not a folder", entry.path))),
                (false, true) => {
                    count -= 1;
                    bytes -= entry.size;
                }
                (true, false) => {}
            }
        }
        for file in files {
            if !self.list(&file.path, "", 1).await?.is_empty() {
                return Err(Error::Refused(format!("{:?} is a folder", file.path)));
            }
        }
        let limits = &self.config.limits;
        if count as usize + files.len() > limits.workspace_files {
            return Err(Error::TooLarge(format!(
                "the workspace would pass workspace_files ({})",
                limits.workspace_files
            )));
        }
        if (bytes + files.iter().map(|file| file.size).sum::<i64>()) as u64 > limits.workspace_bytes {
            return Err(Error::TooLarge(format!(
                "the workspace would pass workspace_bytes ({})",
                limits.workspace_bytes
            )));
        }
        Ok(())
    }

    /// A commit of a run's changes, in which each file under `outputs/` also becomes a file of the owner.
    pub async fn with_outputs(&self, changes: Vec<Entry>) -> Result<StagedCommit> {
        let outputs: Vec<&Entry> =
            changes.iter().filter(|it| it.is_file() && it.path.starts_with(OUTPUTS)).collect();
        if outputs.len() > MAX_OUTPUTS_PER_CALL {
            let message = format!(
                "one call may write at most {MAX_OUTPUTS_PER_CALL} files under {OUTPUTS}; pack them in an archive"
            );
            return Err(Error::TooLarge(message));
        }
        let mut files = Vec::new();
        for Entry { path, size, chunks, .. } in outputs {
            let first = Vec::from_iter(chunks.first().map(|digest| (&self.owner, digest.as_str())));
            let start = self.query(|| self.store.chunks(&first)).await?.pop().unwrap_or_default();
            let filename = path.rsplit('/').next().unwrap_or_default();
            let media_type = media::detect(&start, None, Some(filename));
            files.push(OutputFile {
                id: FileId::generate(),
                path: path.clone(),
                filename: filename.into(),
                media_type,
                size: *size,
            });
        }
        Ok(StagedCommit { outputs: files, ..StagedCommit::new(changes) })
    }

    pub async fn stage_commit(&self, commit: &StagedCommit) -> Result<()> {
        // A full owner can still delete.
        if commit.changes.iter().any(|change| change.kind != EntryKind::Deleted) {
            self.ensure_storage(0).await?;
        }
        if !self.query(|| self.store.stage_commit(&self.owner, commit)).await? {
            return Err(Error::Refused(
                "a file's bytes were deleted while it was being saved; try again".into(),
            ));
        }
        let mut staged = self.staged.digests.lock();
        commit.changes.iter().flat_map(|change| &change.chunks).for_each(|digest| _ = staged.remove(digest));
        Ok(())
    }

    /// Stages the commit, and returns the effect by which it counts from the message `block` on.
    pub async fn commit_at(&self, block: BlockId, commit: &StagedCommit) -> Result<Effect> {
        self.stage_commit(commit).await?;
        Ok(commit_workspace(self.thread, block, commit, self.config.server.file_retention))
    }
}
