//! Listing an agent's tasks. Their states are not stored as such, so the runs are read and then sifted.

use super::Task;
use crate::{
    domain::{Input, RunId, ThreadId},
    service::{Caller, Listed, PAGE_BYTES, Result, Service, validate},
    store::RunFilter,
};

const RUNS_PER_READ: i64 = 100;
const READS_PER_PAGE: usize = 10;

pub struct TaskQuery<'a> {
    pub agent: &'a str,
    pub thread: Option<ThreadId>,
    pub metadata: Vec<(String, String)>,
    pub after: Option<RunId>,
    pub limit: usize,
}

pub struct TaskPage {
    /// Newest first.
    pub tasks: Vec<Task>,
    /// Those of this page, and those that follow it as far as the runs were read.
    pub found: usize,
    /// What the next page comes after, if there may be one.
    pub next: Option<RunId>,
}

impl Service {
    /// The runs that other runs have started, and trials, are no caller's tasks.
    pub async fn list_tasks(
        &self,
        caller: &Caller,
        query: TaskQuery<'_>,
        is_wanted: impl Fn(&Task) -> bool,
    ) -> Result<TaskPage> {
        for (key, value) in &query.metadata {
            validate::label(key, Some(value.clone()))?;
        }
        let _turn = self.list_turn(caller).await;
        let mut page = TaskPage { tasks: vec![], found: 0, next: query.after };
        for _ in 0..READS_PER_PAGE {
            let filter = RunFilter {
                owner: caller.scope(),
                agent: Some(query.agent),
                thread_id: query.thread,
                metadata: &query.metadata,
                trial: Some(false),
                after: page.next,
                ..RunFilter::default()
            };
            let Listed { items, more } = self.store.runs(filter, RUNS_PER_READ).await?;
            page.next = if more { items.last().map(|run| run.id) } else { None };
            for mut run in items.into_iter().filter(|run| run.parent_run_id.is_none()) {
                // A list shows no attachments, which may be large.
                run.input = run.input.map(|input| Input::Text(input.text()));
                let task = self.task_of(caller, run, 0).await?;
                if is_wanted(&task) {
                    page.found += 1;
                    page.tasks.extend((page.found <= query.limit).then_some(task));
                }
            }
            let inputs = page.tasks.iter().filter_map(|task| task.run.input.as_ref());
            if page.next.is_none() || inputs.map(Input::bytes).sum::<usize>() > PAGE_BYTES {
                break;
            }
        }
        if page.found > page.tasks.len() {
            page.next = page.tasks.last().map(|task| task.run.id);
        }
        Ok(page)
    }
}
