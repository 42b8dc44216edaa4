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
    http::{App, error::ApiResult},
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
        Some((owner, _)) => app.responses.count(&method, owner, response).await,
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

    /// The end user whom the request is for, if any.
    pub fn end_user(extensions: &Extensions) -> Option<Owner> {
        let (owner, _) = extensions.get::<Self>()?.0.get()?;
        owner.is_end_user().then(|| owner.clone())
    }
}
