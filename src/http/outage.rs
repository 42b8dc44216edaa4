//! Turns away the requests that were under way when the database fell silent.

use std::cell::Cell;

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};

use super::{
    App,
    error::{ApiError, ApiResult},
    sse,
};

tokio::task_local! {
    static RIDES_OUT: Cell<bool>;
}

pub async fn give_up_on_silence(State(app): State<App>, request: Request, next: Next) -> ApiResult<Response> {
    // EventSource gives up for good on a 503.
    let for_event_source = request.uri().path().ends_with("/events");
    let silence = async {
        app.store.silence().await;
        if RIDES_OUT.with(Cell::get) {
            std::future::pending::<()>().await;
        }
    };
    let answer = async {
        tokio::select! {
            biased;
            response = next.run(request) => Ok(response),
            () = silence => if for_event_source { Ok(sse::come_back_later()) } else { Err(ApiError::database_away()) },
        }
    };
    RIDES_OUT.scope(Cell::new(false), answer).await
}

/// Exempts a request that has made its run and only waits for it. A 503 would have its client make another.
pub fn ride_out() {
    RIDES_OUT.with(|exempt| exempt.set(true));
}
