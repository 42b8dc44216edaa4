//! `ListTasks`.

use a2a::{A2AError, ListTasksRequest, ListTasksResponse, TaskState};

use super::{
    Call,
    error::RpcResult,
    tasks::{self, CONTEXT_ID},
};
use crate::{
    domain::RunId,
    service::tasks::{Output, Task, TaskPage, TaskQuery},
};

const DEFAULT_PAGE_SIZE: i32 = 50;
const MAX_PAGE_SIZE: i32 = 100;

impl Call {
    pub(super) async fn list(&self, request: ListTasksRequest) -> RpcResult<ListTasksResponse> {
        self.app.service.ensure_agent(&self.caller, &self.agent).await?;
        let page_size = request.page_size.unwrap_or(DEFAULT_PAGE_SIZE);
        if !(1..=MAX_PAGE_SIZE).contains(&page_size) {
            return Err(
                A2AError::invalid_params(format!("pageSize: must be from 1 to {MAX_PAGE_SIZE}")).into()
            );
        }
        let (before, after) = match request.page_token.as_deref().filter(|token| !token.is_empty()) {
            Some(token) => read_token(token)
                .ok_or_else(|| A2AError::invalid_params("pageToken: use that of the last page"))?,
            None => (0, None),
        };
        let context = request.context_id.filter(|id| !id.is_empty());
        let thread = context.as_deref().and_then(tasks::thread_of);
        let metadata = match context {
            Some(name) if thread.is_none() => vec![(CONTEXT_ID.to_owned(), name)],
            _ => Vec::new(),
        };
        let query = TaskQuery { agent: &self.agent, thread, metadata, after, limit: page_size as usize };
        let state = request.status.filter(|state| *state != TaskState::Unspecified);
        let is_wanted = |task: &Task| {
            state.as_ref().is_none_or(|state| *state == tasks::state(task))
                && request.status_timestamp_after.is_none_or(|time| task.updated_at().0 >= time)
        };
        let TaskPage { tasks, found, next } =
            self.app.service.list_tasks(&self.caller, query, is_wanted).await?;

        let shown = |task: &Task| {
            let mut artifacts = Vec::new();
            if request.include_artifacts == Some(true) && task.run.status.has_ended() {
                let files =
                    task.run.outcome.files.iter().map(|file| Output { file: file.clone(), bytes: None });
                artifacts = self.artifacts_of(task, files.collect());
            }
            tasks::with_artifacts(task, request.history_length.or(Some(0)), artifacts)
        };
        let before = before as usize;
        Ok(ListTasksResponse {
            tasks: tasks.iter().map(shown).collect(),
            next_page_token: next.map(|run| format!("{}.{run}", before + tasks.len())).unwrap_or_default(),
            page_size,
            total_size: i32::try_from(before + found).unwrap_or(i32::MAX),
        })
    }
}

/// A token holds how many tasks the earlier pages had, and the run that they ended with.
fn read_token(token: &str) -> Option<(u32, Option<RunId>)> {
    let (before, run) = token.split_once('.')?;
    Some((before.parse().ok()?, Some(run.parse().ok()?)))
}
