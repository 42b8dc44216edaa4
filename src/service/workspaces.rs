//! A thread's workspace, as its owner lists, reads and changes it.

use std::pin::pin;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream::BoxStream};

use super::{Caller, Error, Listed, Result, Service};
use crate::{
    domain::{BlockId, CallbackToken, Entry, Owner, Thread, ThreadId, workspace::file_path},
    store::{StagedCommit, StoredEntry},
    workspace::{self, Workspace},
};

/// How often a change is tried, while other requests keep changing the workspace.
const ATTEMPTS: usize = 20;

pub struct WorkspaceFile {
    pub entry: Entry,
    pub content: BoxStream<'static, Result<Vec<u8>>>,
}

impl From<workspace::Error> for Error {
    fn from(error: workspace::Error) -> Self {
        match error {
            workspace::Error::Refused(cause) => Self::Invalid(format!("path: {cause}")),
            workspace::Error::TooLarge(cause) => Self::WorkspaceFull(cause),
            workspace::Error::Full(limit) => Self::StorageFull(limit),
            workspace::Error::Store(error) => error.into(),
        }
    }
}

fn checked(path: &str) -> Result<String> {
    file_path(path).map_err(|cause| Error::invalid(format!("path: {cause}")))
}

impl Service {
    pub(super) fn unread_workspace(&self, thread: ThreadId, owner: &Owner) -> Workspace {
        Workspace::of_request(self.store.clone(), self.config.clone(), thread, owner.clone())
    }

    /// `at` is a message's id, or its block id.
    async fn workspace(&self, thread: &Thread, at: Option<&str>) -> Result<Workspace> {
        let block = match at {
            Some(at) => Some(self.block_of(thread.id, at).await?),
            None => None,
        };
        Ok(self.unread_workspace(thread.id, &thread.owner).at(block).await?)
    }

    async fn block_of(&self, thread: ThreadId, message: &str) -> Result<BlockId> {
        let mut tx = self.store.begin().await?;
        let position = match (message.parse::<BlockId>(), message.parse()) {
            (Ok(BlockId(position)), _) => Some(position),
            (_, Ok(id)) => tx.position_of(thread, id).await?,
            _ => return Err(Error::invalid("at: must be a message's `id`, or its `block_id` such as m3")),
        };
        let length = tx.message_count(thread).await?;
        tx.rollback().await?;
        position
            .filter(|position| *position <= length)
            .map(BlockId)
            .ok_or(Error::NotFound("message in this thread"))
    }

    pub async fn list_workspace(
        &self,
        caller: &Caller,
        thread: &Thread,
        at: Option<&str>,
        after: Option<String>,
        limit: i64,
    ) -> Result<Listed<Entry>> {
        let _turn = self.list_turn(caller).await;
        let limit = limit as usize;
        let found = self.workspace(thread, at).await?.list("", &after.unwrap_or_default(), limit + 1).await?;
        Ok(Listed::first(found, limit).map(|stored| stored.entry))
    }

    pub async fn workspace_file(
        &self,
        thread: &Thread,
        at: Option<&str>,
        path: &str,
    ) -> Result<WorkspaceFile> {
        open(&self.workspace(thread, at).await?, &checked(path)?).await
    }

    /// The file that a tool has been given this token for.
    pub async fn linked_file(&self, token: &CallbackToken) -> Result<WorkspaceFile> {
        let (thread, head, path) =
            self.store.file_link(&token.hash()).await?.ok_or(Error::UnknownFileLink)?;
        // Reading takes no owner.
        let mut workspace = self.unread_workspace(thread, &Owner::default());
        workspace.head = Some(head);
        open(&workspace, &path).await
    }

    pub async fn put_workspace_file<E: From<Error>>(
        &self,
        thread: &Thread,
        path: &str,
        content: impl Stream<Item = Result<Bytes, E>>,
    ) -> Result<Entry, E> {
        let workspace = self.unread_workspace(thread.id, &thread.owner);
        let mut writer = workspace.writer(checked(path)?);
        self.ensure_changeable(thread.id).await?;
        let mut content = pin!(content);
        while let Some(bytes) = content.try_next().await? {
            writer.write(&bytes).await.map_err(Error::from)?;
        }
        let file = writer.finish().await.map_err(Error::from)?;
        self.change_workspace(workspace, file.clone()).await?;
        Ok(file)
    }

    pub async fn delete_workspace_file(&self, thread: &Thread, path: &str) -> Result<()> {
        self.change_workspace(self.unread_workspace(thread.id, &thread.owner), Entry::deleted(checked(path)?))
            .await
    }

    /// A run's call must find the files as it has read them, and an approver as they were shown.
    async fn ensure_changeable(&self, thread: ThreadId) -> Result<()> {
        let Some((run, is_at_work)) = self.store.first_unfinished_run(thread).await? else { return Ok(()) };
        if is_at_work
            || self.store.run(run).await?.outcome.pending_actions.iter().any(|it| it.approver.is_some())
        {
            return Err(Error::WorkspaceInUse);
        }
        Ok(())
    }

    async fn change_workspace(&self, workspace: Workspace, change: Entry) -> Result<()> {
        let _turn = self.workspace_turns.acquire(&workspace.owner).await;
        let commit = StagedCommit::new(vec![change]);
        let outcome = self.commit_with_retries(workspace, &commit).await;
        if outcome.is_err() {
            self.store.abandon_commit(commit.id).await?;
        }
        outcome
    }

    async fn commit_with_retries(&self, mut workspace: Workspace, commit: &StagedCommit) -> Result<()> {
        let change = &commit.changes[0];
        for _ in 0..ATTEMPTS {
            self.ensure_changeable(workspace.thread).await?;
            workspace = workspace.at(None).await?;
            if change.is_file() {
                workspace.ensure_fits(&commit.changes).await?;
            } else {
                workspace.entry(&change.path).await?.ok_or(Error::NoWorkspaceFile)?;
            }
            workspace.stage_commit(commit).await?;
            if self.store.commit_workspace_now(workspace.thread, workspace.head, commit).await? {
                return Ok(());
            }
        }
        Err(Error::WorkspaceBusy)
    }
}

async fn open(workspace: &Workspace, path: &str) -> Result<WorkspaceFile> {
    let file: StoredEntry =
        workspace.entry(path).await?.filter(|it| it.entry.is_file()).ok_or(Error::NoWorkspaceFile)?;
    Ok(WorkspaceFile {
        entry: file.entry.clone(),
        content: workspace.read(file).map_err(Error::from).boxed(),
    })
}
