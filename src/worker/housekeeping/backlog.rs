//! The ways in which a job works through what is waiting.

use futures_util::{FutureExt, future::BoxFuture};
use tokio::time::timeout;

use crate::store::{Backlog, QUERY_TIMEOUT, StoreError, retry_until_available};

/// Lasts until nothing is waiting.
pub type Round<'a> = BoxFuture<'a, Result<(), StoreError>>;

pub fn in_batches<'a, F>(batch: impl Fn() -> F + Send + Sync + 'a) -> Round<'a>
where
    F: Future<Output = Result<Backlog, StoreError>> + Send,
{
    async move {
        while retry_until_available(&batch).await? == Backlog::More {}
        Ok(())
    }
    .boxed()
}

/// For a job that does all of its work in one statement.
pub fn at_once<'a, F>(work: impl Fn() -> F + Send + Sync + 'a) -> Round<'a>
where
    F: Future<Output = Result<(), StoreError>> + Send + 'a,
{
    retry_until_available(work).boxed()
}

/// An item that fails is left for the next round, so that it holds up no other. `find` gives the next few items, and
/// leaves out those that it is passed.
pub fn one_by_one<'a, T, F, W>(
    job: &'static str,
    find: impl Fn(Vec<T>) -> F + Send + Sync + 'a,
    work: impl Fn(T) -> W + Send + 'a,
) -> Round<'a>
where
    T: Clone + Send + Sync + 'a,
    F: Future<Output = Result<Vec<T>, StoreError>> + Send,
    W: Future<Output = Result<(), StoreError>> + Send,
{
    async move {
        let mut failed = Vec::new();
        loop {
            let items = retry_until_available(|| find(failed.clone())).await?;
            if items.is_empty() {
                return Ok(());
            }
            for item in items {
                let done = timeout(QUERY_TIMEOUT, work(item.clone())).await;
                if let Err(error) = done.unwrap_or_else(|_| Err(StoreError::no_answer())) {
                    error.report_for(job);
                    failed.push(item);
                }
            }
        }
    }
    .boxed()
}
