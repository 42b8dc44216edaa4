//! Indexes one file: stores its passages, then their vectors, and only then lets searches see it.

use std::{ops::Range, sync::Arc, time::Duration};

use super::{
    Knowledge, Payer,
    embedder::{Embedder, EmbeddingFailure},
};
use crate::{
    cpu,
    document::MAX_TEXT_BYTES,
    domain::{FileError, Passage, StorageLimit},
    search::index::Postings,
    store::{IndexingJob, Store, StoreError, retry_until_available},
};

const MAX_PASSAGES_PER_STORE: i64 = 1_000_000;
const PASSAGES_PER_WRITE: usize = 256;
const PASSAGES_PER_CALL: i64 = 32;
/// After this many claims that got no further, a file fails.
const MAX_ATTEMPTS: i32 = 10;
/// The wait after a failure of the embedding model grows by this with each attempt.
const RETRY_STEP: Duration = Duration::from_secs(10);

/// Why indexing stops short.
enum Stop {
    Failed(FileError),
    /// The same, but a later attempt may succeed.
    Postponed(FileError),
    Store(StoreError),
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<EmbeddingFailure> for Stop {
    fn from(EmbeddingFailure { cause, is_transient }: EmbeddingFailure) -> Self {
        let error = FileError::of_server(cause);
        if is_transient { Self::Postponed(error) } else { Self::Failed(error) }
    }
}

impl Knowledge {
    pub(super) async fn index_file(&self, store: &Store, job: &IndexingJob) -> Result<(), StoreError> {
        let delay = RETRY_STEP * job.attempts.min(6 * MAX_ATTEMPTS) as u32;
        let postpone = || retry_until_available(|| store.postpone_file(job.claim, delay));
        match self.make_searchable(store, job).await {
            Ok(()) => retry_until_available(|| store.complete_file(job.claim)).await,
            Err(Stop::Store(StoreError::NotFound(_))) => Ok(()),
            Err(Stop::Store(error)) => postpone().await.and(Err(error)),
            // Its words go on finding it meanwhile.
            Err(_) if job.is_completed => postpone().await,
            Err(Stop::Postponed(_)) if job.attempts < MAX_ATTEMPTS => postpone().await,
            Err(Stop::Failed(error) | Stop::Postponed(error)) => {
                retry_until_available(|| store.fail_file(job.claim, &error)).await
            }
        }
    }

    async fn make_searchable(&self, store: &Store, job: &IndexingJob) -> Result<(), Stop> {
        if job.attempts > MAX_ATTEMPTS && !job.is_completed {
            let cause = format!("its indexing has broken off {MAX_ATTEMPTS} times; add it again");
            return Err(Stop::Failed(FileError::of_server(cause)));
        }
        let unembedded = match job.stored_passages() {
            Some(numbers) => numbers.start + job.embedded..numbers.end,
            None => self.store_passages(store, job, self.read(store, job).await?).await?,
        };
        match &self.embedder {
            Some(embedder) => self.store_vectors(store, job, embedder, unembedded).await,
            None => Ok(()),
        }
    }

    async fn read(&self, store: &Store, job: &IndexingJob) -> Result<Vec<Passage>, Stop> {
        let bytes = async {
            let bytes = retry_until_available(|| store.whole_file(&job.file_owner, job.claim.file_id)).await;
            bytes.ok().flatten().ok_or_else(|| FileError::of_server("its bytes cannot be loaded"))
        };
        let document =
            self.reader.read(&job.owner, &job.media_type, bytes, job.chunking, MAX_TEXT_BYTES).await;
        match document.map_err(Stop::Failed)? {
            document if document.is_cut => {
                let cause = format!("it has more than {} MiB of text; split it", MAX_TEXT_BYTES >> 20);
                Err(Stop::Failed(FileError::invalid(cause)))
            }
            document => Ok(document.passages),
        }
    }

    /// Returns their numbers.
    async fn store_passages(
        &self,
        store: &Store,
        job: &IndexingJob,
        passages: Vec<Passage>,
    ) -> Result<Range<i64>, Stop> {
        let numbers =
            retry_until_available(|| self.make_room(store, job, &passages)).await?.map_err(Stop::Failed)?;
        let mut words = 0;
        for (batch, first) in
            passages.chunks(PASSAGES_PER_WRITE).zip(numbers.clone().step_by(PASSAGES_PER_WRITE))
        {
            let postings =
                cpu::blocking(|| Postings::of((first..).zip(batch.iter().map(|it| it.text.as_str()))));
            retry_until_available(|| store.add_passages(job.claim, first, batch, &postings)).await?;
            words += postings.length;
        }
        retry_until_available(|| store.end_passages(job.claim, words)).await?;
        Ok(numbers)
    }

    /// Counts the passages against the limits, and gives them their numbers.
    async fn make_room(
        &self,
        store: &Store,
        job: &IndexingJob,
        passages: &[Passage],
    ) -> Result<Result<Range<i64>, FileError>, StoreError> {
        // The postings take about as much as the text.
        let bytes = passages.iter().map(|passage| 128 + 2 * passage.text.len()).sum();
        let mut tx = store.begin_indexing(job.claim).await?;
        let numbers =
            tx.number_passages(job.claim, passages.len() as i64, bytes, MAX_PASSAGES_PER_STORE).await?;
        let Some(numbers) = numbers else {
            let cause = format!(
                "its store would have more than {MAX_PASSAGES_PER_STORE} passages; use another store"
            );
            return Ok(Err(FileError::invalid(cause)));
        };
        if let Some(limit) = tx.storage_exceeded_by(&job.owner, &self.config.quota, 0).await? {
            return Ok(Err(no_room(limit)));
        }
        tx.commit().await?;
        Ok(Ok(numbers))
    }

    async fn store_vectors(
        &self,
        store: &Store,
        job: &IndexingJob,
        embedder: &Arc<Embedder>,
        mut numbers: Range<i64>,
    ) -> Result<(), Stop> {
        let payer = Payer { owner: job.added_by.clone(), agent: String::new() };
        while !numbers.is_empty() {
            // A new model's vectors take the place of others.
            let quota = retry_until_available(|| store.quota_status(&job.owner, &self.config.quota)).await?;
            if !job.is_completed
                && let Some(limit) = quota.storage_exceeded_by(0)
            {
                return Err(Stop::Failed(no_room(limit)));
            }
            let passages =
                retry_until_available(|| store.passages(job.claim.store_id, &numbers, PASSAGES_PER_CALL))
                    .await?;
            if passages.first().is_none_or(|(first, _)| *first != numbers.start) {
                return Err(StoreError::NotFound("file").into());
            }
            let texts = passages.into_iter().map(|(_, passage)| passage.text).collect();
            let vectors = embedder.embed(store, &payer, texts, false).await?;
            retry_until_available(|| store.add_vectors(embedder.table(), job.claim, numbers.start, &vectors))
                .await?;
            numbers.start += vectors.len() as i64;
        }
        Ok(())
    }
}

fn no_room(limit: StorageLimit) -> FileError {
    FileError::of_server(format!("this {limit} has no room for its index; delete threads, files or stores"))
}
