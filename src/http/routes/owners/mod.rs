//! Owners: their usage, their quota, and their data.

pub mod credentials;
pub mod keys;
pub mod me;
pub mod memories;
pub mod sign_in;
pub mod tenants;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use chrono::{Datelike, NaiveDate};
use futures_util::{Stream, StreamExt};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::page::{Page, page_cursor};
use crate::{
    domain::{Quota, QuotaStatus, UsageRow},
    http::{
        App,
        error::{ApiError, ApiResult},
        extract::{access::NamedOwner, body::Body, query::Query},
        openapi::Routes,
    },
    service::{Caller, Erasure, Error, PAGE_BYTES, UsageQuery},
};

const USAGE_ROWS_PER_PAGE: i64 = 10_000;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_usage))
        .routes(routes!(get_quota))
        .routes(routes!(put_quota))
        .routes(routes!(export_owner))
        .routes(routes!(erase_owner))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GetUsage {
    /// The first day, in UTC.
    #[param(format = Date)]
    from: Option<String>,
    /// The last day, which is included.
    #[param(format = Date)]
    to: Option<String>,
    /// Some of `tenant`, `owner`, `agent`, `model` and `day`, separated by commas. Without any, there is one row.
    group_by: Option<String>,
    cursor: Option<String>,
}

/// Get usage
///
/// The sum of the `usage` events, deleted threads' included: the caller's own, a tenant's for its admins, or
/// everyone's for the operator.
#[utoipa::path(get, path = "/v1/usage", tag = "owners", params(GetUsage),
    responses((status = 200, description = "Up to 10,000 rows, earliest day first", body = Page<UsageRow>)))]
async fn get_usage(
    State(app): State<App>,
    caller: Caller,
    Query(query): Query<GetUsage>,
) -> ApiResult<Json<Page<UsageRow>>> {
    let group = |name: &str| {
        serde_json::from_value(name.trim().into())
            .map_err(|error| ApiError::invalid(format!("group_by: {error}")))
    };
    let group_by =
        query.group_by.unwrap_or_default().split_terminator(',').map(group).collect::<ApiResult<_>>()?;
    let offset: u32 = page_cursor(query.cursor.as_deref(), |cursor| cursor.parse().ok())?.unwrap_or(0);
    let offset = i64::from(offset);
    let limit = USAGE_ROWS_PER_PAGE;
    let from = parse_day("from", query.from)?;
    let to = parse_day("to", query.to)?;
    let query = UsageQuery { from, to, group_by, offset, limit };
    Ok(Json(Page::new(app.service.usage(&caller, query).await?, |_| (offset + limit).to_string())))
}

fn parse_day(field: &str, text: Option<String>) -> ApiResult<Option<NaiveDate>> {
    let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
    let day = text.parse::<NaiveDate>().ok().filter(|day| (1..=9999).contains(&day.year()));
    let rule = "must be a day such as 2026-01-31; usage is kept by day, in UTC";
    day.map(Some).ok_or_else(|| ApiError::invalid(format!("{field}: {rule}")))
}

/// Get an owner's quota
///
/// For admins, and the owner itself.
#[utoipa::path(get, path = "/v1/owners/{owner}/quota", tag = "owners", params(("owner" = String, Path)),
    responses((status = 200, description = "The limits that hold, and their use", body = QuotaStatus)))]
async fn get_quota(
    State(app): State<App>,
    NamedOwner(caller, owner): NamedOwner,
) -> ApiResult<Json<QuotaStatus>> {
    Ok(Json(app.service.quota(&caller, &owner).await?))
}

/// Set an owner's quota
///
/// For admins. It replaces the owner's earlier one, so `{}` goes back to the file's default.
#[utoipa::path(put, path = "/v1/owners/{owner}/quota", tag = "owners", params(("owner" = String, Path)),
    request_body = Quota,
    responses((status = 200, description = "The limits that now hold, and their use", body = QuotaStatus)))]
async fn put_quota(
    State(app): State<App>,
    NamedOwner(caller, owner): NamedOwner,
    Body(quota, _share): Body<Quota>,
) -> ApiResult<Json<QuotaStatus>> {
    Ok(Json(app.service.set_quota(&caller, &owner, quota).await?))
}

/// Export an owner's data
///
/// For admins, and the owner itself. Each line is `{"type": …, "data": …}`, and the last is of the type `end`.
#[utoipa::path(get, path = "/v1/owners/{owner}/export", tag = "owners", params(("owner" = String, Path)),
    responses((status = 200, description = "JSON lines", content(("application/x-ndjson")))))]
async fn export_owner(State(app): State<App>, NamedOwner(caller, owner): NamedOwner) -> ApiResult<Response> {
    export_response(&app, &caller, app.service.export_owner(&caller, owner)?)
}

/// An export holds one page at a time, as it is stored and as it is sent.
fn export_response(
    app: &App,
    caller: &Caller,
    lines: impl Stream<Item = Result<Bytes, Error>> + Send + 'static,
) -> ApiResult<Response> {
    let unread = app.responses.try_hold(&caller.owner, 2 * PAGE_BYTES).ok_or(Error::NoMemory)?;
    let body = axum::body::Body::from_stream(lines.inspect(move |_| _ = &unread));
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response())
}

/// Erase an owner's data
///
/// For admins. Ends the owner's runs, and removes all that it has but its usage totals.
#[utoipa::path(delete, path = "/v1/owners/{owner}", tag = "owners", params(("owner" = String, Path)),
    responses(
        (status = 204, description = "Erased"),
        (status = 202,
         description = "Not done within 10 seconds. It goes on by itself; repeat the request to wait for it"),
    ))]
async fn erase_owner(State(app): State<App>, NamedOwner(caller, owner): NamedOwner) -> ApiResult<StatusCode> {
    Ok(erasure_status(app.service.erase_owner(&caller, &owner).await?))
}

fn erasure_status(erasure: Erasure) -> StatusCode {
    match erasure {
        Erasure::Done => StatusCode::NO_CONTENT,
        Erasure::UnderWay => StatusCode::ACCEPTED,
    }
}
