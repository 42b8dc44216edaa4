//! Schedules: create, list, read, change and delete.

use axum::{Json, extract::State, http::StatusCode};
use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::page::{Page, page_cursor, page_limit};
use crate::{
    domain::{self, CreateRun, Schedule, ThreadId, Timestamp, keep_null},
    http::{
        App,
        error::ApiResult,
        extract::{
            access::OwnSchedule,
            body::{Body, Creation},
            precondition::{ETag, etag},
            query::Filtered,
        },
        openapi::Routes,
    },
    service::{Caller, Precondition, ScheduleChange},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_schedule))
        .routes(routes!(preview_schedule))
        .routes(routes!(list_schedules))
        .routes(routes!(get_schedule))
        .routes(routes!(update_schedule))
        .routes(routes!(delete_schedule))
}

/// Give either `cron` or `at`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateSchedule {
    /// Five fields: minute, hour, day of month, month and day of week.
    #[schema(example = "0 9 * * MON-FRI")]
    cron: Option<String>,
    /// The IANA time zone of `cron`. By default, `UTC`.
    #[schema(example = "Europe/Oslo")]
    timezone: Option<String>,
    /// A single time.
    #[serde(default, deserialize_with = "time_with_offset")]
    at: Option<Timestamp>,
    /// At most 256 KiB. Its `stream` and `background` have no effect.
    run: CreateRun,
    /// Left out: each firing gets a new thread.
    thread_id: Option<ThreadId>,
    paused: Option<bool>,
    /// The schedule's own, at most 16 KiB. Its runs get `run.metadata`.
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
}

/// Create a schedule
///
/// Its runs have the caller's owner, context and rights.
#[utoipa::path(post, path = "/v1/schedules", tag = "schedules", request_body = CreateSchedule,
    extensions(("x-starts-run" = json!(true))),
    params(("Idempotency-Key" = Option<String>, Header)),
    responses((status = 201, description = "The schedule", body = Schedule)))]
async fn create_schedule(
    State(app): State<App>,
    caller: Caller,
    Creation(body, idempotency): Creation<CreateSchedule>,
) -> ApiResult<(StatusCode, (ETag, Json<Schedule>))> {
    let CreateSchedule { cron, timezone, at, run, thread_id, paused, metadata } = body;
    let new =
        ScheduleChange { cron, timezone, at, run: Some(run), thread_id: Some(thread_id), paused, metadata };
    let schedule = app.service.create_schedule(&caller, new, idempotency.key(&caller)).await?;
    Ok((StatusCode::CREATED, tagged(schedule)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PreviewSchedule {
    #[schema(example = "0 9 * * MON-FRI")]
    cron: String,
    /// By default, `UTC`.
    #[schema(example = "Europe/Oslo")]
    timezone: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SchedulePreview {
    /// The next five, earliest first.
    times: Vec<Timestamp>,
}

/// Preview a schedule's times
///
/// When a schedule with this `cron` would fire. Nothing is stored.
#[utoipa::path(post, path = "/v1/schedules/preview", tag = "schedules", request_body = PreviewSchedule,
    responses((status = 200, description = "The times", body = SchedulePreview)))]
async fn preview_schedule(
    State(app): State<App>,
    caller: Caller,
    Body(body, _share): Body<PreviewSchedule>,
) -> ApiResult<Json<SchedulePreview>> {
    let times = app.service.preview_schedule(&caller, &body.cron, body.timezone.as_deref())?;
    Ok(Json(SchedulePreview { times }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListSchedules {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    cursor: Option<String>,
}

/// List schedules
///
/// Newest first. `metadata.KEY=VALUE` filters, any number of times.
#[utoipa::path(get, path = "/v1/schedules", tag = "schedules", params(ListSchedules),
    responses((status = 200, description = "A page of schedules", body = Page<Schedule>)))]
async fn list_schedules(
    State(app): State<App>,
    caller: Caller,
    Filtered(query, metadata): Filtered<ListSchedules>,
) -> ApiResult<Json<Page<Schedule>>> {
    let after = page_cursor(query.cursor.as_deref(), |cursor| cursor.parse().ok())?;
    let schedules = app.service.list_schedules(&caller, &metadata, after, page_limit(query.limit)?).await?;
    Ok(Json(Page::new(schedules, |schedule| schedule.id.to_string())))
}

/// Get a schedule
#[utoipa::path(get, path = "/v1/schedules/{id}", tag = "schedules",
    responses((status = 200, description = "The schedule", body = Schedule)))]
async fn get_schedule(OwnSchedule(_caller, schedule): OwnSchedule) -> (ETag, Json<Schedule>) {
    tagged(schedule)
}

fn tagged(schedule: Schedule) -> (ETag, Json<Schedule>) {
    (etag(Schedule::tag(schedule.updated_at)), Json(schedule))
}

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateSchedule {
    /// Replaces `at` too.
    cron: Option<String>,
    timezone: Option<String>,
    /// Replaces `cron` too. A new time makes a schedule that has fired fire again.
    #[serde(default, deserialize_with = "time_with_offset")]
    at: Option<Timestamp>,
    /// Replaces the whole run, and gives it the caller's context and rights. An end user's schedule keeps theirs.
    run: Option<CreateRun>,
    /// Null gives each firing a new thread.
    #[serde(default, deserialize_with = "keep_null")]
    #[schema(value_type = Option<ThreadId>)]
    thread_id: Option<Option<ThreadId>>,
    /// The times of `cron` that pass during a pause do not fire. A single time fires on resuming.
    paused: Option<bool>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
}

/// Change, pause or resume a schedule
#[utoipa::path(patch, path = "/v1/schedules/{id}", tag = "schedules", request_body = UpdateSchedule,
    extensions(("x-starts-run" = json!(true))),
    params(("If-Match" = Option<String>, Header,
            description = "An `ETag`. Any but the current one is a 412")),
    responses((status = 200, description = "The schedule", body = Schedule)))]
async fn update_schedule(
    State(app): State<App>,
    OwnSchedule(caller, schedule): OwnSchedule,
    precondition: Precondition,
    Body(body, _share): Body<UpdateSchedule>,
) -> ApiResult<(ETag, Json<Schedule>)> {
    let UpdateSchedule { cron, timezone, at, run, thread_id, paused, metadata } = body;
    let change = ScheduleChange { cron, timezone, at, run, thread_id, paused, metadata };
    Ok(tagged(app.service.update_schedule(&caller, schedule.id, change, &precondition).await?))
}

/// Delete a schedule
///
/// Its runs stay, and one that is under way goes on.
#[utoipa::path(delete, path = "/v1/schedules/{id}", tag = "schedules",
    params(("If-Match" = Option<String>, Header,
            description = "An `ETag`. Any but the current one is a 412")),
    responses((status = 204, description = "It is gone")))]
async fn delete_schedule(
    State(app): State<App>,
    OwnSchedule(_caller, schedule): OwnSchedule,
    precondition: Precondition,
) -> ApiResult<StatusCode> {
    app.service.delete_schedule(&schedule, &precondition).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Chrono's own error for a time without an offset is "premature end of input".
fn time_with_offset<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Timestamp>, D::Error> {
    Option::deserialize(deserializer)
        .map_err(|_| de::Error::custom("must be a time with its offset, such as 2030-05-17T09:00:00+02:00"))
}
