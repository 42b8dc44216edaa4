//! Fails the requests that were under way when the database stopped answering.

use std::cell::Cell;

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};

use crate::{
    http::{App, error::ApiResult, stream::sse},
    service::Error,
};

tokio::task_local! {
    static EXEMPT: Cell<bool>;
}

pub async fn fail_on_outage(State(app): State<App>, request: Request, next: Next) -> ApiResult<Response> {
    // EventSource gives up for good on a 503.
    let for_event_source = request.uri().path().ends_with("/events");
    let outage = async {
        app.service.outage().await;
        if EXEMPT.with(Cell::get) {
            std::future::pending::<()>().await;
        }
    };
    let answer = async {
        tokio::select! {
            biased;
            response = next.run(request) => Ok(response),
            () = outage => match for_event_source {
                true => Ok(sse::reconnect_later()),
                false => Err(Error::DatabaseUnavailable.into()),
            },
        }
    };
    EXEMPT.scope(Cell::new(false), answer).await
}

/// Exempts a request that has made its run and only waits for it. A 503 would have its client make another.
pub fn exempt_from_outage_deadline() {
    EXEMPT.with(|exempt| exempt.set(true));
}
