//! The two event streams: where a reader starts, and whether there is anything to start.

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    access::Followed,
    error::{ApiError, ApiResult, Code},
    frames::{Framing, Presentation, Source},
    query::Query,
    runs::id_headers,
    sse,
};
use crate::{
    domain::{Cursor, Run, RunKey, Thread},
    store::{LogPage, LogState, StoreError},
};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(stream_run)).routes(routes!(stream_thread))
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

impl Position {
    /// The header wins, since EventSource reconnects with its first URL.
    fn cursor<T>(
        &self,
        headers: &HeaderMap,
        form: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> ApiResult<Option<T>> {
        let header = headers
            .get("last-event-id")
            .filter(|id| !id.is_empty())
            .map(|id| String::from_utf8_lossy(id.as_bytes()));
        let (source, text) = match (&header, &self.after) {
            (Some(id), _) => ("Last-Event-ID", id.as_ref()),
            (None, Some(after)) => ("after", after.as_str()),
            (None, None) => return Ok(None),
        };
        let malformed = || {
            ApiError::new(
                Code::InvalidCursor,
                format!("{source}: {text:?} is not a cursor of this stream, which is {form}"),
            )
        };
        parse(text).ok_or_else(malformed).map(Some)
    }
}

/// Follow a run
///
/// Each frame's `data` is an `Event`, and its `id` the event's `seq`. The stream stays open through a
/// pause, and closes after `execution_complete`.
#[utoipa::path(get, path = "/v1/runs/{id}/events", tag = "events",
    params(Position, Presentation, Ticketed, ("Last-Event-ID" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events", content((String = "text/event-stream"))),
        (status = 204, description = "The run has ended, and nothing is left to send"),
    ))]
async fn stream_run(
    State(app): State<App>,
    run: ApiResult<Followed<Run>>,
    position: ApiResult<Query<Position>>,
    presentation: ApiResult<Query<Presentation>>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    for_event_source(&app, async {
        let (Followed(run), Query(position), Query(presentation)) = (run?, position?, presentation?);
        let framing = Framing::new(presentation)?;
        let seq = position
            .cursor(&headers, "a seq such as 12", |text| text.parse().ok().filter(|seq| *seq >= 0))?
            .unwrap_or(0);
        let log = check_cursor(&app, run.key(), seq).await?;
        let mut source = Source::of_run(&app, run.key(), seq, framing);
        if log.state == LogState::Ended && source.is_spent().await {
            return Ok((StatusCode::NO_CONTENT, id_headers(&run)).into_response());
        }
        Ok((id_headers(&run), source.respond(app.capacity.stream()?)).into_response())
    })
    .await
}

/// Follow a thread
///
/// All its runs' events in turn order, with ids `TURN:SEQ`; `N:0` is the start of turn N. The stream
/// stays open for later runs.
#[utoipa::path(get, path = "/v1/threads/{id}/events", tag = "events",
    params(Position, Presentation, Ticketed, ("Last-Event-ID" = Option<String>, Header)),
    responses((status = 200, description = "The thread's events", content((String = "text/event-stream")))))]
async fn stream_thread(
    State(app): State<App>,
    thread: ApiResult<Followed<Thread>>,
    position: ApiResult<Query<Position>>,
    presentation: ApiResult<Query<Presentation>>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    for_event_source(&app, async {
        let (Followed(thread), Query(position), Query(presentation)) = (thread?, position?, presentation?);
        let framing = Framing::new(presentation)?;
        let cursor =
            position.cursor(&headers, "TURN:SEQ such as 1:0", Cursor::parse)?.unwrap_or(Cursor::start_of(1));
        let key = RunKey { thread_id: thread.id, turn: cursor.turn };
        if cursor != thread.resume_cursor {
            let log = check_cursor(&app, key, cursor.seq).await?;
            if log.state == LogState::Absent && cursor.turn - 1 > app.store.last_turn(thread.id).await? {
                return Err(beyond_the_end());
            }
        }
        Ok(Source::of_thread(&app, key, cursor.seq, framing).respond(app.capacity.stream()?))
    })
    .await
}

/// EventSource gives up for good on any status but 200, so passing trouble is an empty stream.
async fn for_event_source(app: &App, open: impl Future<Output = ApiResult<Response>>) -> ApiResult<Response> {
    match if app.worker.is_draining() { Err(ApiError::draining()) } else { open.await } {
        Err(error) if error.code == Code::Unavailable => Ok(sse::come_back_later()),
        result => result,
    }
}

/// Asks the store, not the hub, which may be behind the node where the client saw its last event.
pub async fn check_cursor(app: &App, key: RunKey, seq: i64) -> ApiResult<LogPage> {
    let log = app.store.log_head(key).await?;
    match log.state {
        LogState::Gone => Err(StoreError::NotFound("thread").into()),
        LogState::Expired => Err(ApiError::new(
            Code::EventsExpired,
            format!(
                "the events of turn {} are past event_retention_days; read the thread's messages, and follow from its resume_cursor",
                key.turn
            ),
        )),
        _ if seq > log.head => Err(beyond_the_end()),
        _ => Ok(log),
    }
}

fn beyond_the_end() -> ApiError {
    ApiError::new(
        Code::InvalidCursor,
        "the cursor is beyond the end of the log; use the id of an event of this stream",
    )
}
