//! Has a child process read a document, within limits on its time and memory.

use std::{env, io, path::PathBuf, process::Stdio, thread::available_parallelism, time::Duration};

use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{ChildStdout, Command},
    time::timeout,
};

use super::{Document, Line, ReadRequest};
use crate::{
    config::Config,
    domain::{Chunking, FileError, Owner, from_stored, to_stored},
    shares::{FairSemaphore, MemoryBudget, Shares},
};

const LEAST_MEMORY_BYTES: usize = 128 << 20;
const MOST_MEMORY_BYTES: usize = 1 << 30;
/// About how much memory the node and its child take for each byte of a file.
const MEMORY_PER_BYTE: usize = 8;
/// Enough of a child's error output to tell why it has crashed.
const LAST_WORDS_BYTES: u64 = 4096;

pub struct Reader {
    turns: FairSemaphore,
    /// A tenant or an end user gets half of the turns.
    shares: Shares,
    memory: MemoryBudget,
    memory_of_each: usize,
    timeout: Duration,
}

impl Reader {
    pub fn new(config: &Config, memory: MemoryBudget) -> Self {
        let at_once = available_parallelism().map_or(1, usize::from).clamp(2, 4);
        Self {
            turns: FairSemaphore::new(at_once),
            shares: Shares::new(at_once / 2),
            memory_of_each: (memory.limit() / at_once).clamp(LEAST_MEMORY_BYTES, MOST_MEMORY_BYTES),
            memory,
            timeout: config.knowledge.read_timeout,
        }
    }

    /// Reads until the text has passed `most_bytes`. `bytes` is not awaited before the owner's turn has come.
    pub async fn read(
        &self,
        owner: &Owner,
        media_type: &str,
        bytes: impl Future<Output = Result<Vec<u8>, FileError>>,
        chunking: Chunking,
        most_bytes: usize,
    ) -> Result<Document, FileError> {
        let _share = self.shares.take(&owner.party()).await;
        let _turn = self.turns.acquire(owner).await;
        let bytes = bytes.await?;
        // This does not wait for room, since a run that waited here could be holding all of it.
        let held = self.memory.nothing();
        held.set((bytes.len() * MEMORY_PER_BYTE).min(self.memory_of_each));
        let request = ReadRequest {
            media_type: media_type.into(),
            chunking,
            memory_bytes: self.memory_of_each as u64,
            cpu_seconds: self.timeout.as_secs() + 2,
        };
        match timeout(self.timeout, run_child(&request, bytes, most_bytes)).await {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(error)) => {
                tracing::error!(%error, "cannot run the reader of documents");
                Err(FileError::of_server("the server could not start its reader; its log has the cause"))
            }
            Err(_) => Err(FileError::invalid(format!(
                "reading it takes longer than read_timeout_secs, {} s",
                self.timeout.as_secs_f64()
            ))),
        }
    }
}

/// On Linux, this still leads to the running program after an upgrade has replaced its file.
fn this_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() }
}

async fn run_child(
    request: &ReadRequest,
    bytes: Vec<u8>,
    most_bytes: usize,
) -> io::Result<Result<Document, FileError>> {
    let mut child = Command::new(this_program()?)
        .arg("read-document")
        .env_clear()
        // The PDF parser would take every core.
        .env("RAYON_NUM_THREADS", "1")
        .current_dir("/")
        // Otherwise Ctrl-C would end it before its node, and the file would get the blame.
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let mut input = child.stdin.take().expect("it is piped");
    // A child that stops reading has crashed, which its exit shows.
    input.write_all(&[to_stored(request), vec![b'\n']].concat()).await.ok();
    input.write_all(&bytes).await.ok();
    drop((input, bytes));

    let document = match collect(child.stdout.take().expect("it is piped"), most_bytes).await? {
        Ok(document) if !document.is_cut => document,
        outcome => return Ok(outcome),
    };
    let mut last_words = Vec::new();
    child.stderr.take().expect("it is piped").take(LAST_WORDS_BYTES).read_to_end(&mut last_words).await?;
    let cause = if child.wait().await?.success() {
        if !document.passages.is_empty() {
            return Ok(Ok(document));
        }
        "it has no text; a scan or a picture needs text recognition (OCR) first".into()
    } else if String::from_utf8_lossy(&last_words).contains("memory") {
        format!("reading it takes more than {} MiB of memory", request.memory_bytes >> 20)
    } else {
        "it is damaged or too complex, and its reader has crashed".into()
    };
    Ok(Err(FileError::invalid(cause)))
}

async fn collect(output: ChildStdout, most_bytes: usize) -> io::Result<Result<Document, FileError>> {
    let mut lines = BufReader::new(output).split(b'\n');
    let mut document = Document { passages: Vec::new(), is_cut: false };
    let mut bytes = 0;
    // A crash may leave half a line.
    while let Some(Ok(line)) = lines.next_segment().await?.map(|line| from_stored::<Line>(&line)) {
        let passage = match line {
            Ok(passage) => passage,
            Err(failure) => return Ok(Err(failure)),
        };
        bytes += passage.new_text().len();
        document.passages.push(passage);
        if bytes > most_bytes {
            document.is_cut = true;
            break;
        }
        tokio::task::consume_budget().await;
    }
    Ok(Ok(document))
}
