//! Reads a remote server's response to a request.
//!
//! rmcp's own reader parses the bytes before we could repair them or hide a token in them.

use futures_util::{StreamExt, TryStream};
use reqwest::{Response, StatusCode};
use rmcp::{
    model::{ErrorCode, JsonRpcMessage, RequestId},
    transport::{
        common::client_side_sse::BoxedSseResponse,
        streamable_http_client::{
            AuthRequiredError, HttpStatusError, InsufficientScopeError, SseError,
            StreamableHttpError as Error, StreamableHttpPostResponse as PostResponse,
        },
    },
};
use serde_json::json;

use crate::{
    outbound::{
        Scrubber, media_type,
        sse::{Frame, Splitter},
    },
    shares::Arrival,
    tool::{json, oauth::Challenge},
};

pub const SESSION_HEADER: &str = "mcp-session-id";
/// The TypeScript SDK's code for a request that it turns away unread.
const TURNED_AWAY: ErrorCode = ErrorCode(-32000);
const QUOTED_BYTES: usize = 1024;

pub type Result<T> = std::result::Result<T, Error<reqwest::Error>>;

/// rmcp does not export this type by name.
type Event = <BoxedSseResponse as TryStream>::Ok;

/// The request that a response belongs to.
pub struct SentRequest {
    pub id: RequestId,
    pub in_session: bool,
    pub secrets: Scrubber,
    pub max_message_bytes: usize,
    pub arrival: Arrival,
}

/// A message from the server, fit to parse and to store.
pub fn clean(message: &[u8], secrets: &Scrubber) -> String {
    secrets.hide_in_json(json::text(message))
}

impl SentRequest {
    pub async fn read(self, response: Response) -> Result<PostResponse> {
        let session =
            response.headers().get(SESSION_HEADER).and_then(|id| id.to_str().ok()).map(String::from);
        match response.status() {
            StatusCode::UNAUTHORIZED => Err(Error::AuthRequired(AuthRequiredError::new(String::new()))),
            StatusCode::FORBIDDEN
                if let Challenge { lacks_scope: true, scope, .. } = Challenge::of(response.headers()) =>
            {
                Err(Error::InsufficientScope(InsufficientScopeError::new(String::new(), scope)))
            }
            StatusCode::NOT_FOUND if self.in_session => Err(Error::SessionExpired),
            StatusCode::TOO_MANY_REQUESTS => Err(HttpStatusError::new(429, None).into()),
            StatusCode::ACCEPTED | StatusCode::NO_CONTENT => Ok(PostResponse::Accepted),
            status if status.is_success() && media_type(&response) == "text/event-stream" => {
                Ok(PostResponse::Sse(self.events(response), session))
            }
            _ => self.whole(response, session).await,
        }
    }

    async fn whole(mut self, mut response: Response, session: Option<String>) -> Result<PostResponse> {
        let status = response.status();
        let mut body = Vec::new();
        self.arrival.read_past(&mut response, &mut body, self.max_message_bytes).await?;
        if body.len() > self.max_message_bytes {
            return Err(Error::ResponseBodyTooLarge { max_size: self.max_message_bytes });
        }
        let text = clean(&body, &self.secrets);
        match serde_json::from_str(&text) {
            Ok(JsonRpcMessage::Error(mut refusal)) if status != StatusCode::FORBIDDEN => {
                // After a restart, many servers refuse an old session with this code, and not with the specified 404.
                if self.in_session && refusal.id.is_none() && refusal.error.code == TURNED_AWAY {
                    return Err(Error::SessionExpired);
                }
                // rmcp drops an error without the request's id, and the request would wait out its timeout.
                refusal.id = Some(self.id);
                Ok(PostResponse::Json(JsonRpcMessage::Error(refusal), session))
            }
            Ok(message) if status.is_success() => Ok(PostResponse::Json(message, session)),
            _ if status.is_success() => Err(Error::UnexpectedContentType(Some(media_type(&response)))),
            _ if status.is_server_error() => Err(HttpStatusError::new(status.as_u16(), None).into()),
            _ => {
                let quote = &text[..text.floor_char_boundary(QUOTED_BYTES)];
                Err(Error::UnexpectedServerResponse(format!("HTTP {status}: {quote}").into()))
            }
        }
    }

    fn events(mut self, mut response: Response) -> BoxedSseResponse {
        let broken = |error: reqwest::Error| SseError::Body(error.without_url().into());
        let events = async_stream::try_stream! {
            let mut splitter = Splitter::default();
            while let Some(chunk) = response.chunk().await.map_err(broken)? {
                self.arrival.cover(splitter.buffered() + chunk.len()).await;
                let mut rest = &chunk[..];
                while let Some(event) = splitter.next(&mut rest).map(event_of) {
                    // A comment alone is no event.
                    if event != Event::default() {
                        yield event;
                    }
                }
                if splitter.buffered() > self.max_message_bytes {
                    let message = format!("the answer is longer than {} bytes", self.max_message_bytes);
                    let error = json!({"code": ErrorCode::INTERNAL_ERROR, "message": message});
                    let refusal = json!({"jsonrpc": "2.0", "id": self.id, "error": error});
                    yield Event::default().data(refusal.to_string());
                    break;
                }
            }
        };
        events.boxed()
    }
}

#[allow(clippy::field_reassign_with_default, reason = "the type has no name to build it by")]
fn event_of(frame: &Frame) -> Event {
    let mut event = Event::default();
    event.event = Some(frame.name.clone()).filter(|name| !name.is_empty());
    event.data = (!frame.data.is_empty()).then(|| String::from_utf8_lossy(frame.data.trim_ascii()).into());
    event.id = frame.id.clone();
    event.retry = frame.retry;
    event
}
