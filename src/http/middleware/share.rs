//! Counts a request against its end user's share until it is answered, and its response against its owner's memory.

use std::sync::{Arc, OnceLock};

use axum::{
    extract::{Request, State},
    http::Extensions,
    middleware::Next,
    response::Response,
};

use crate::{
    domain::Owner,
    http::{App, error::ApiResult, response_memory},
    shares::Share,
};

/// This is filled once the request's caller is known.
#[derive(Clone, Default)]
pub struct RequestShare(Arc<OnceLock<(Owner, Share)>>);

pub async fn hold(State(app): State<App>, mut request: Request, next: Next) -> Response {
    let held = RequestShare::default();
    request.extensions_mut().insert(held.clone());
    let method = request.method().clone();
    let response = next.run(request).await;
    match held.0.get() {
        Some((owner, _)) => response_memory::count(&app.responses, &method, owner, response).await,
        None => response,
    }
}

impl RequestShare {
    pub fn take(app: &App, extensions: &Extensions, owner: &Owner) -> ApiResult<()> {
        if let Some(Self(slot)) = extensions.get()
            && slot.get().is_none()
        {
            slot.set((owner.clone(), app.capacity.request(owner)?)).ok();
        }
        Ok(())
    }

    /// Whom the request is for. Requests without a caller, such as a deferred tool's, count as one owner's.
    pub fn owner(extensions: &Extensions) -> Owner {
        let held = extensions.get::<Self>().and_then(|share| share.0.get());
        held.map(|(owner, _)| owner.clone()).unwrap_or_default()
    }
}
