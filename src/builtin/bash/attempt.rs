//! The node's side of one conversation with a sandbox.

use std::{collections::HashSet, io, mem};

use super::update;
use crate::{
    builtin::{CallError, Output, RunContext},
    cpu,
    domain::{
        Entry, Part, Progress, ToolErrorCode, hex_digest,
        workspace::{OUTPUTS, file_path},
    },
    sandbox::{
        Connection,
        protocol::{Ending, Message, Report, unexpected},
    },
    tool::{CallResult, ToolFailure},
    workspace::{self, BATCH_BYTES, Workspace},
};

pub struct Attempt<'a> {
    pub run: &'a RunContext,
    pub workspace: Workspace,
    /// The sandbox may have begun the command.
    pub has_started: bool,
}

pub enum Failure {
    /// Another attempt may succeed.
    Sandbox(io::Error),
    Call(CallError),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Sandbox(error)
    }
}

impl From<workspace::Error> for Failure {
    fn from(error: workspace::Error) -> Self {
        Self::Call(error.into())
    }
}

impl Attempt<'_> {
    pub async fn make(&mut self, command: &str) -> Result<Output, Failure> {
        let mut sandbox = self.run.sandbox.connect().await?;
        sandbox.send(Message::Open(self.run.thread_id.to_string())).await?;
        update::files(&mut sandbox, &self.workspace).await?;
        update::skills(&mut sandbox, &self.workspace, &self.run.skills).await?;

        self.has_started = true;
        sandbox
            .send(Message::Run { command: command.into(), rules: self.run.config.sandbox.rules.clone() })
            .await?;
        let mut streamed = 0;
        let report = loop {
            match sandbox.receive().await? {
                Message::Output(text) if text.is_empty() => {}
                Message::Output(text) => {
                    streamed += text.len();
                    self.run.report(Progress { progress: streamed as f64, total: None, message: Some(text) });
                }
                Message::Ended(report) => break report,
                _ => return Err(unexpected().into()),
            }
        };
        let cause = match &report.changes {
            Ok(changes) => match self.keep(&mut sandbox, changes, self.result(&report, None)).await {
                Err(Failure::Call(CallError::Failed(refusal))) => refusal.message,
                outcome => return outcome,
            },
            Err(cause) => cause.clone(),
        };
        Ok(Output::from(self.result(&report, Some(&cause))))
    }

    /// Stages the changes, with the chunks that the owner does not have yet.
    async fn keep(
        &self,
        sandbox: &mut Connection,
        changes: &[Entry],
        result: CallResult,
    ) -> Result<Output, Failure> {
        if changes.iter().any(|change| file_path(&change.path).as_ref() != Ok(&change.path)) {
            return Err(unexpected().into());
        }
        let digests: Vec<&str> =
            changes.iter().flat_map(|change| &change.chunks).map(String::as_str).collect();
        if !digests.is_empty() {
            let stored = self.workspace.keep_chunks(&digests).await?;
            let mut seen: HashSet<&String> = stored.iter().collect();
            let mut wanted = Vec::new();
            for (index, change) in changes.iter().enumerate() {
                wanted.extend(
                    change
                        .chunks
                        .iter()
                        .enumerate()
                        .filter(|(_, digest)| seen.insert(digest))
                        .map(|(chunk, _)| (index, chunk)),
                );
            }
            sandbox.send(Message::WantsChunks(wanted.clone())).await?;
            self.stage_chunks(
                sandbox,
                wanted.into_iter().map(|(index, chunk)| changes[index].chunks[chunk].clone()).collect(),
            )
            .await?;
        }
        Output::from(result)
            .changing(&self.workspace, self.run.next_block, changes.into())
            .await
            .map_err(Failure::Call)
    }

    async fn stage_chunks(&self, sandbox: &mut Connection, digests: Vec<String>) -> Result<(), Failure> {
        let mut batch = Vec::new();
        let mut bytes = 0;
        let count = digests.len();
        for (index, digest) in digests.into_iter().enumerate() {
            let Message::Chunk(chunk) = sandbox.receive().await? else { return Err(unexpected().into()) };
            // Other threads of the owner may come to share the chunk.
            if cpu::sized(chunk.len(), || hex_digest(&chunk)) != digest {
                return Err(unexpected().into());
            }
            bytes += chunk.len();
            batch.push((digest, chunk));
            if bytes >= BATCH_BYTES || index + 1 == count {
                self.workspace.stage_chunks(&mem::take(&mut batch)).await?;
                bytes = 0;
            }
        }
        sandbox.receive().await?;
        Ok(())
    }

    /// An exit code is part of a result. A command that did not get to its end, or whose changes are `lost`, has failed.
    fn result(
        &self,
        Report { ending, output, left_out, changes }: &Report,
        lost: Option<&str>,
    ) -> CallResult {
        let mut notes = Vec::new();
        let mut code = None;
        match ending {
            Ending::Exited(0) if output.is_empty() => notes.push("no output".into()),
            Ending::Exited(0) => {}
            Ending::Exited(status) => notes.push(format!("exit code {status}")),
            Ending::TimedOut => {
                let seconds = self.run.config.sandbox.rules.timeout.as_secs_f64();
                notes.push(format!("the command was stopped after the sandbox's timeout_secs ({seconds})"));
                code = Some(ToolErrorCode::Timeout);
            }
            Ending::Stopped(cause) => {
                notes.push(format!("the command was stopped, since {cause}"));
                code = Some(ToolErrorCode::Failed);
            }
        }
        if !left_out.is_empty() {
            notes.push(format!("these were removed, since a workspace holds only files, links and folders with plain names: {left_out:?}"));
        }
        if changes.iter().flatten().any(|change| change.target.is_some() && change.path.starts_with(OUTPUTS))
        {
            notes.push(format!("a link under {OUTPUTS} is not handed to the user; copy the file"));
        }
        if let Some(cause) = lost {
            notes.push(format!("none of the command's changes is kept: {cause}"));
            code = code.or(Some(ToolErrorCode::Failed));
        }
        let mut text = output.clone();
        for note in notes {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            text += &format!("[{note}]");
        }
        match code {
            Some(code) => Err(ToolFailure::new(code, text)),
            None => Ok(vec![Part::text(text)]),
        }
    }
}
