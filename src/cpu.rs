//! Keeps long computations off the async threads, where they would hold up other runs' tokens.

use std::{future::poll_fn, pin::pin};

use tokio::runtime::{Handle, RuntimeFlavor};

/// Copying, encoding or compressing this much takes a millisecond or more.
pub const LARGE_BYTES: usize = 1 << 20;

/// Does `work` on this thread, after handing the thread's other tasks to another thread.
pub fn blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}

/// Does `work` through [`blocking`] if `bytes`, the size of the data that it handles, is large.
pub fn sized<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if bytes < LARGE_BYTES { work() } else { blocking(work) }
}

/// Polls `future` through [`sized`], for a future that holds `bytes()` of data and may copy it at any step.
pub async fn carrying<F: Future>(bytes: impl Fn() -> usize, future: F) -> F::Output {
    let mut future = pin!(future);
    poll_fn(|context| sized(bytes(), || future.as_mut().poll(context))).await
}
