//! Gives a run with a workspace its first files: its parent's, and its thread's attachments.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Host, run_loop::RunLoop};
use crate::{
    domain::{
        Attachment, BlockId, Entry, Event, Owner, Part, Role, media,
        workspace::{UPLOADS, safe_name},
    },
    store::{StagedCommit, StoreError, StoredEntry},
    workspace::{self, Workspace},
};

/// The model is sent a text file of up to this size. Of any other, it is only told.
const MAX_SENT_BYTES: i64 = 16 * 1024;

/// An attachment that the model has not been shown yet.
struct Upload {
    block: BlockId,
    index: usize,
    attachment: Attachment,
}

impl Upload {
    /// How the workspace knows it again.
    fn key(&self) -> String {
        format!("{}.{}", self.block, self.index)
    }

    /// Where it goes if nothing is there yet.
    fn path(&self) -> String {
        format!("{UPLOADS}{}", self.name())
    }

    fn name(&self) -> String {
        let media_type = self.attachment.media_type.as_deref().unwrap_or_default();
        let own = self.attachment.filename.as_deref().and_then(safe_name);
        own.unwrap_or_else(|| format!("{}.{}", self.block, media::extension_of(media_type)))
    }
}

impl<H: Host> RunLoop<'_, H> {
    /// A sub-agent's workspace starts as its parent's. An empty commit marks where its own history begins.
    pub async fn copy_parents_workspace(&mut self) {
        let Some(base) = self.job.spec.options.parent_workspace else { return };
        let workspace = self.workspace().await;
        if workspace.head.is_none() {
            let commit = StagedCommit { base: Some(base), ..StagedCommit::new(vec![]) };
            let effect = self.host.on_workspace(workspace.commit_at(BlockId(0), &commit).await).await;
            self.record_with([], Vec::from_iter(effect.ok()));
        }
    }

    pub async fn workspace(&self) -> Workspace {
        self.host.workspace(self.job.key.thread_id, &self.job.owner).await
    }

    /// Saves the attachments that are new under `uploads/`, and puts a note in the place of each large or binary one.
    pub async fn save_attachments(&mut self) {
        let uploads = self.unopened_uploads();
        if uploads.is_empty() {
            return;
        }
        let workspace = self.workspace().await;
        let mut saved = self.host.on_workspace(saved_in(&workspace).await).await.unwrap_or_default();
        let unsaved: Vec<&Upload> =
            uploads.iter().filter(|upload| !saved.contains_key(&upload.key())).collect();
        let mut failures = HashMap::new();
        let mut commit = StagedCommit::new(vec![]);
        for upload in &unsaved {
            let owner = self.job.spec.kind.data_owner(&self.job.owner);
            match self.host.on_workspace(stage(&workspace, owner, upload, &mut commit.changes).await).await {
                Ok(path) => commit.attachments.push((path, upload.key())),
                Err(cause) => drop(failures.insert(upload.key(), cause)),
            }
        }
        let mut cause_for_all = String::new();
        if let Some(last) = unsaved.last()
            && !commit.changes.is_empty()
        {
            match self.host.on_workspace(workspace.commit_at(last.block, &commit).await).await {
                Ok(effect) => {
                    self.record_with([], vec![effect]);
                    let files = commit.attachments.into_iter().zip(commit.changes);
                    saved.extend(files.map(|((path, key), file)| (key, (path, file.size))));
                }
                Err(cause) => cause_for_all = cause,
            }
        }

        for upload in &uploads {
            let media_type = upload.attachment.media_type.as_deref().unwrap_or("unknown type");
            let note = match saved.get(&upload.key()) {
                // Under another name, the model would look for it in the place of an earlier file.
                Some((path, size))
                    if *size <= MAX_SENT_BYTES && media::is_text(media_type) && *path == upload.path() =>
                {
                    continue;
                }
                Some((path, size)) => {
                    format!("[An attachment is in the workspace at {path:?}: {media_type}, {size} bytes]")
                }
                None => {
                    let cause = failures.get(&upload.key()).unwrap_or(&cause_for_all);
                    let message = format!("the attachment {:?} is left out: {cause}", upload.name());
                    if !self.state.warnings.contains(&message) {
                        self.record([Event::Warning { message: message.clone() }]);
                    }
                    format!("[{message}]")
                }
            };
            self.history.stand_in(upload.block, upload.index, note);
        }
    }

    /// An attachment that is only a URL is the provider's to fetch.
    fn unopened_uploads(&self) -> Vec<Upload> {
        let mut uploads = Vec::new();
        for block in self.history.unopened().filter(|block| block.body.role == Role::User) {
            for (index, part) in block.body.parts.iter().enumerate() {
                if let Part::Image(attachment) | Part::File(attachment) = part
                    && attachment.url.is_none()
                {
                    uploads.push(Upload { block: block.id, index, attachment: attachment.clone() });
                }
            }
        }
        uploads
    }
}

/// The path and the size of each attachment that has been saved, by its key.
async fn saved_in(workspace: &Workspace) -> workspace::Result<HashMap<String, (String, i64)>> {
    let Some(head) = workspace.head else { return Ok(HashMap::new()) };
    let saved = workspace.query(|| workspace.store.saved_attachments(head)).await?;
    Ok(saved.into_iter().map(|(key, path, size)| (key, (path, size))).collect())
}

/// Adds the upload to `files`, and returns its path. A stored file is one of `owner`.
async fn stage(
    workspace: &Workspace,
    owner: &Owner,
    upload: &Upload,
    files: &mut Vec<Entry>,
) -> workspace::Result<String> {
    let path = workspace.free_path(&upload.path(), files).await?;
    let file = match upload.attachment.file_id {
        Some(id) => {
            let ids = [id];
            let stored = workspace.query(|| workspace.store.files_by_id(&ids)).await?.pop();
            let size = stored.ok_or(StoreError::NotFound("file"))?.size;
            let chunks = workspace.query(|| workspace.store.share_file(owner, id)).await?;
            let entry = Entry::file(path.clone(), size, chunks);
            workspace.stage_copy(path.clone(), StoredEntry { entry, owner: owner.clone() }).await?
        }
        None => {
            let bytes = BASE64_STANDARD.decode(upload.attachment.data.as_deref().unwrap_or_default());
            let bytes = bytes.map_err(|_| workspace::Error::Refused("its data is not base64".into()))?;
            workspace.stage_file(path.clone(), &bytes).await?
        }
    };
    files.push(file);
    let fits = workspace.ensure_fits(files).await;
    fits.inspect_err(|_| drop(files.pop())).map(|()| path)
}
