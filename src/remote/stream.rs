//! One request to a remote agent.

use async_stream::try_stream;
use bytes::Bytes;
use futures_util::Stream;
use reqwest::{RequestBuilder, Response, header::ACCEPT};
use tokio::time::{Instant, timeout_at};

use super::{Ending, Remote, Update, decoder::Decoder};
use crate::{
    cpu,
    domain::{ErrorType, RunError, surrogates::replace_halves},
    outbound::{media_type, sse::Splitter},
    shares::Intake,
    tool::Invocation,
};

/// Most of a stream may be events that are not kept, such as LangGraph's `RAW`.
const STREAM_BYTES_PER_KEPT_BYTE: usize = 32;
const ERROR_BODY_CHARS: usize = 1000;

type Result<T> = std::result::Result<T, RunError>;

impl Remote {
    /// Sends `invocation`'s arguments, which are an [`super::Input`]. The stream ends with [`Update::End`] or an
    /// error, and dropping it closes the request.
    pub fn stream(&self, invocation: Invocation) -> impl Stream<Item = Result<Update>> {
        let limit = self.output_limit;
        try_stream! {
            let mut decoder = Decoder::new(&invocation.arguments, limit);
            let request = cpu::blocking(|| self.http.request(&invocation, None, None));
            let intake = invocation.intake.clone();
            drop(invocation);

            let mut deadline = Instant::now() + self.http.timeout;
            let mut response = self.by(deadline, self.open(request, &intake)).await?;

            let mut arrival = intake.begin_answer();
            let mut splitter = Splitter::default();
            let mut updates = Vec::new();
            let mut read_bytes = 0;
            let mut kept_bytes = 0;
            loop {
                let chunk = self.by(deadline, self.next_chunk(&mut response)).await?;
                let mut rest = &chunk[..];
                while let Some(frame) = splitter.next(&mut rest) {
                    if frame.data.trim_ascii().is_empty() {
                        continue;
                    }
                    cpu::sized(frame.data.len(), || self.decode(&frame.data, &mut decoder, &mut updates))?;
                    for update in updates.drain(..) {
                        kept_bytes += update.bytes();
                        match update {
                            _ if kept_bytes > limit => Err(self.too_large())?,
                            Update::End(Ending::Failed(why)) => Err(self.failure(&format!("failed: {why}")))?,
                            update => yield update,
                        }
                    }
                    deadline = Instant::now() + self.http.timeout;
                }
                read_bytes += chunk.len();
                let held_bytes = splitter.buffered().max(decoder.message_bytes);
                if held_bytes > limit || read_bytes / STREAM_BYTES_PER_KEPT_BYTE > limit {
                    Err(self.too_large())?;
                }
                // The agent is not to blame for a wait for memory.
                let time_left = deadline.saturating_duration_since(Instant::now());
                arrival.cover(kept_bytes + held_bytes).await;
                deadline = Instant::now() + time_left;
            }
        }
    }

    async fn by<T>(&self, deadline: Instant, step: impl Future<Output = Result<T>>) -> Result<T> {
        let seconds = self.http.timeout.as_secs_f64();
        let stalled = |_| self.failure(&format!("has sent no event for timeout_secs, {seconds} s"));
        timeout_at(deadline, step).await.map_err(stalled)?
    }

    /// Sends the request, and returns the response if it is an event stream.
    async fn open(&self, request: RequestBuilder, intake: &Intake) -> Result<Response> {
        let response = request.header(ACCEPT, "text/event-stream").send().await;
        let response = response.map_err(|error| self.broken("cannot be reached", error))?;
        let status = response.status();
        if status.is_success() && media_type(&response).starts_with("text/event-stream") {
            return Ok(response);
        }
        let body = self.http.read(response, None, None, intake).await.unwrap_or_default().into_text();
        let body: String = self.http.endpoint.scrubber.hide(&body).chars().take(ERROR_BODY_CHARS).collect();
        let error_type = match status.as_u16() {
            401 | 403 => ErrorType::Authentication,
            _ => ErrorType::Provider,
        };
        Err(self.error(error_type, &format!("answered {status} and no event stream: {body}")))
    }

    async fn next_chunk(&self, response: &mut Response) -> Result<Bytes> {
        let chunk = response.chunk().await.map_err(|error| self.broken("broke off its stream", error))?;
        chunk.ok_or_else(|| self.failure("ended its stream without RUN_FINISHED"))
    }

    fn decode(&self, data: &[u8], decoder: &mut Decoder, updates: &mut Vec<Update>) -> Result<()> {
        let text = String::from_utf8_lossy(&replace_halves(data)).into_owned();
        let text = self.http.endpoint.credentials.hide_in_json(text);
        let event = serde_json::from_str(&text).map_err(|error| format!("an event cannot be read: {error}"));
        let taken = event.and_then(|event| decoder.take(event, updates));
        taken.map_err(|cause| self.failure(&format!("broke the protocol: {cause}")))
    }

    fn too_large(&self) -> RunError {
        self.failure(&format!("sent more than model_output_bytes allows, {} bytes", self.output_limit))
    }

    fn broken(&self, what: &str, error: reqwest::Error) -> RunError {
        self.failure(&format!("{what}: {}", self.http.endpoint.cause(error)))
    }

    fn failure(&self, cause: &str) -> RunError {
        self.error(ErrorType::Provider, cause)
    }

    /// `cause` completes a sentence that starts with "the remote agent".
    pub fn error(&self, error_type: ErrorType, cause: &str) -> RunError {
        let message =
            format!("the remote agent {} {}", self.http.name, self.http.endpoint.scrubber.hide(cause));
        RunError { error_type, message }
    }
}
