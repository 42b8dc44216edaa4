//! One request to a remote agent.

use async_stream::try_stream;
use futures_util::Stream;
use reqwest::header::ACCEPT;
use tokio::time::{Instant, timeout_at};

use super::{Ending, Remote, Update, decoder::Decoder, events::Attributed};
use crate::{
    cpu,
    domain::{ErrorType, RunError, surrogates::replace_halves},
    outbound::media_type,
    outbound::sse::Splitter,
    tool::Invocation,
};

/// Most of a stream may be events that are not kept, such as LangGraph's `RAW`.
const STREAM_BYTES_PER_KEPT_BYTE: usize = 32;
const ERROR_BODY_CHARS: usize = 1000;

impl Remote {
    /// Sends `invocation`'s arguments, which are an [`super::Input`]. The stream ends with [`Update::End`] or an
    /// error, and dropping it closes the request.
    pub fn stream(&self, invocation: Invocation) -> impl Stream<Item = Result<Update, RunError>> {
        let (http, limit) = (&self.http, self.output_limit);
        let failed = |cause: String| self.error(ErrorType::Provider, &cause);
        let stalled =
            move |_| failed(format!("has sent no event for timeout_secs, {} s", http.timeout.as_secs_f64()));
        try_stream! {
            let mut decoder = Decoder::new(&invocation.arguments, limit);
            let request = cpu::blocking(|| http.request(&invocation, None, None)).header(ACCEPT, "text/event-stream");
            drop(invocation);

            let mut deadline = Instant::now() + http.timeout;
            let response = timeout_at(deadline, request.send()).await.map_err(stalled)?;
            let response = response.map_err(|error| failed(format!("cannot be reached: {}", http.endpoint.cause(error))))?;
            let mut response = timeout_at(deadline, self.ensure_stream(response)).await.map_err(stalled)??;

            let (mut splitter, mut updates, mut read, mut kept) = (Splitter::default(), Vec::new(), 0, 0);
            loop {
                let chunk = timeout_at(deadline, response.chunk()).await.map_err(stalled)?;
                let chunk = chunk.map_err(|error| failed(format!("broke off its stream: {}", http.endpoint.cause(error))))?;
                let chunk = chunk.ok_or_else(|| failed("ended its stream without RUN_FINISHED".into()))?;
                let mut rest = &chunk[..];
                while let Some(frame) = splitter.next(&mut rest) {
                    if frame.data.trim_ascii().is_empty() {
                        continue;
                    }
                    let taken = cpu::sized(frame.data.len(), || {
                        let text = String::from_utf8_lossy(&replace_halves(&frame.data)).into_owned();
                        let event: Attributed = serde_json::from_str(&http.endpoint.credentials.hide_in_json(text))
                            .map_err(|error| format!("an event cannot be read: {error}"))?;
                        decoder.take(event, &mut updates)
                    });
                    taken.map_err(|cause| failed(format!("broke the protocol: {cause}")))?;
                    for update in updates.drain(..) {
                        kept += update.bytes();
                        match update {
                            _ if kept > limit => Err(self.too_large())?,
                            Update::End(Ending::Failed(message)) => Err(failed(format!("failed: {message}")))?,
                            update => yield update,
                        }
                    }
                    deadline = Instant::now() + http.timeout;
                }
                read += chunk.len();
                if splitter.buffered().max(decoder.message_bytes) > limit || read / STREAM_BYTES_PER_KEPT_BYTE > limit {
                    Err(self.too_large())?;
                }
            }
        }
    }

    async fn ensure_stream(&self, response: reqwest::Response) -> Result<reqwest::Response, RunError> {
        let status = response.status();
        if status.is_success() && media_type(&response).starts_with("text/event-stream") {
            return Ok(response);
        }
        let body = self
            .http
            .endpoint
            .scrubber
            .hide(&self.http.read(response, None).await.unwrap_or_default().into_text());
        let body: String = body.chars().take(ERROR_BODY_CHARS).collect();
        let error_type = if matches!(status.as_u16(), 401 | 403) {
            ErrorType::Authentication
        } else {
            ErrorType::Provider
        };
        Err(self.error(error_type, &format!("answered {status} and no event stream: {body}")))
    }

    fn too_large(&self) -> RunError {
        self.error(
            ErrorType::Provider,
            &format!("sent more than model_output_bytes allows, {} bytes", self.output_limit),
        )
    }

    /// `cause` goes on from "the remote agent".
    pub fn error(&self, error_type: ErrorType, cause: &str) -> RunError {
        let message =
            format!("the remote agent {} {}", self.http.name, self.http.endpoint.scrubber.hide(cause));
        RunError { error_type, message }
    }
}
