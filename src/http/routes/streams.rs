//! The two event streams: where a reader starts, and whether there is anything to start.

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::{
    domain::{Cursor, RunAddress, RunId, RunKey, Thread},
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        extract::{access::Followed, query::Query},
        headers::id_headers,
        openapi::Routes,
        stream::{
            endless::Endless,
            frames::{EventFrames, Framing, Start, StreamOptions},
            sse,
        },
    },
    service::LogState,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(stream_run)).routes(routes!(stream_thread))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Position {
    /// Start after the event with this id. `Last-Event-ID` overrides it.
    after: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "`Followed` reads it; this only describes it")]
struct Ticketed {
    /// In place of `Authorization`: from `POST /v1/threads/{id}/tickets`.
    ticket: Option<String>,
}

/// Where a reader stands in each sub-agent's run.
type Descendants = Vec<(RunId, i64)>;

fn parse_seq(text: &str) -> Option<i64> {
    text.parse().ok().filter(|seq| *seq >= 0)
}

impl Position {
    /// The header wins, since EventSource reconnects with its first URL.
    fn cursor<T>(
        &self,
        headers: &HeaderMap,
        framing: &Framing,
        form: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> ApiResult<(Option<T>, Descendants)> {
        let header = headers.get("last-event-id").filter(|id| !id.is_empty());
        let header = header.map(|id| String::from_utf8_lossy(id.as_bytes()));
        let (source, text) = match (&header, &self.after) {
            (Some(id), _) => ("Last-Event-ID", id.as_ref()),
            (None, Some(after)) => ("after", after.as_str()),
            (None, None) => return Ok((None, vec![])),
        };
        let malformed = || {
            let message = format!("{source}: {text:?} is not a cursor of this stream, which is {form}");
            ApiError::new(Code::InvalidCursor, message)
        };
        let mut parts = text.split('~');
        let own = parts.next().and_then(parse).ok_or_else(malformed)?;
        let descendant = |part: &str| {
            if !framing.subagents {
                return None;
            }
            let (id, seq) = part.split_once('.')?;
            Some((id.parse().ok()?, parse_seq(seq)?))
        };
        Ok((Some(own), parts.map(descendant).collect::<Option<_>>().ok_or_else(malformed)?))
    }
}

/// Follow a run
///
/// Each frame's `data` is an `Event`, and its `id` the event's `seq`. The stream stays open through a
/// pause, and closes after `execution_complete`.
#[utoipa::path(get, path = "/v1/runs/{id}/events", tag = "events",
    params(Position, StreamOptions, Ticketed, ("Last-Event-ID" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events", content((String = "text/event-stream"))),
        (status = 204, description = "The run has ended, and nothing is left to send"),
    ))]
async fn stream_run(
    State(app): State<App>,
    run: ApiResult<Followed<RunAddress>>,
    position: ApiResult<Query<Position>>,
    options: ApiResult<Query<StreamOptions>>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    for_event_source(&app, async {
        let Followed(follower, run) = run?;
        let Query(position) = position?;
        let Query(options) = options?;
        let framing = Framing::new(options, follower.audience)?;
        let (seq, descendants) = position.cursor(&headers, &framing, "a seq such as 12", parse_seq)?;
        let seq = seq.unwrap_or(0);
        let has_ended = app.service.check_run_cursor(run.key, seq).await? == LogState::Ended;
        // Taken first, since telling whether anything is left may wait for memory.
        let slot = app.capacity.stream(&follower.owner)?;
        let start = Start { key: run.key, seq, descendants, whole_thread: false };
        let mut source = EventFrames::open(&app, &follower.owner, start, framing).await?;
        if has_ended && source.is_exhausted().await {
            return Ok((StatusCode::NO_CONTENT, id_headers(&run)).into_response());
        }
        Ok((id_headers(&run), source.respond(slot, None, follower.access)).into_response())
    })
    .await
}

/// Follow a thread
///
/// All its runs' events in turn order, with ids `TURN:SEQ`; `N:0` is the start of turn N. The stream
/// stays open for later runs, until the token, key or ticket that opened it ends.
#[utoipa::path(get, path = "/v1/threads/{id}/events", tag = "events",
    params(Position, StreamOptions, Ticketed, ("Last-Event-ID" = Option<String>, Header)),
    responses((status = 200, description = "The thread's events", content((String = "text/event-stream")))))]
async fn stream_thread(
    State(app): State<App>,
    thread: ApiResult<Followed<Thread>>,
    position: ApiResult<Query<Position>>,
    options: ApiResult<Query<StreamOptions>>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    for_event_source(&app, async {
        let Followed(follower, thread) = thread?;
        let Query(position) = position?;
        let Query(options) = options?;
        let framing = Framing::new(options, follower.audience)?;
        let (cursor, descendants) =
            position.cursor(&headers, &framing, "TURN:SEQ such as 1:0", Cursor::parse)?;
        let cursor = cursor.unwrap_or(Cursor::start_of(1));
        let key = RunKey { thread_id: thread.id, turn: cursor.turn };
        app.service.check_thread_cursor(&thread, cursor).await?;
        let start = Start { key, seq: cursor.seq, descendants, whole_thread: true };
        let frames = EventFrames::open(&app, &follower.owner, start, framing).await?;
        let slot = app.capacity.stream(&follower.owner)?;
        Ok((Extension(Endless), frames.respond(slot, follower.valid_until, follower.access)).into_response())
    })
    .await
}

/// EventSource gives up for good on any status but 200, so a transient failure is an empty stream.
async fn for_event_source(app: &App, open: impl Future<Output = ApiResult<Response>>) -> ApiResult<Response> {
    if app.service.ensure_not_draining().is_err() {
        return Ok(sse::reconnect_later());
    }
    match open.await {
        Err(error) if error.code == Code::Unavailable => Ok(sse::reconnect_later()),
        result => result,
    }
}
