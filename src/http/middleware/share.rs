//! Counts a request against its end user's share until it is answered.

use std::sync::{Arc, OnceLock};

use axum::{extract::Request, http::Extensions, middleware::Next, response::Response};

use crate::{
    domain::Owner,
    http::{App, error::ApiResult},
    shares::Share,
};

/// This is filled once the request's caller is known.
#[derive(Clone, Default)]
pub struct RequestShare(Arc<OnceLock<(Owner, Share)>>);

pub async fn hold(mut request: Request, next: Next) -> Response {
    let held = RequestShare::default();
    request.extensions_mut().insert(held.clone());
    next.run(request).await
}

impl RequestShare {
    pub fn take(app: &App, extensions: &Extensions, owner: &Owner) -> ApiResult<()> {
        if let Some(Self(slot)) = extensions.get()
            && slot.get().is_none()
            && owner.is_end_user()
        {
            slot.set((owner.clone(), app.capacity.request(owner)?)).ok();
        }
        Ok(())
    }

    /// The end user whom the request is for, if any.
    pub fn end_user(extensions: &Extensions) -> Option<Owner> {
        extensions.get::<Self>()?.0.get().map(|(owner, _)| owner.clone())
    }
}
