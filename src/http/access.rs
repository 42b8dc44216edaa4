//! Who is asking, and whether the thread or run in the path is theirs. Handlers get a thread or a run
//! only through these extractors, so ownership is enforced here and nowhere else.

use std::str::FromStr;

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};

use super::{
    App,
    error::{ApiError, ApiResult, Code},
};
use crate::{
    domain::{Owner, Run, Thread},
    store::StoreError,
};

pub struct Caller {
    /// Owns what the caller creates.
    pub owner: Owner,
    sees_all: bool,
}

impl Caller {
    /// The owner to whom lists are narrowed, if any.
    pub fn scope(&self) -> Option<&Owner> {
        (!self.sees_all).then_some(&self.owner)
    }

    /// What belongs to another owner looks as if it were not there.
    fn ensure_sees(&self, owner: &Owner, what: &'static str) -> ApiResult<()> {
        if self.scope().is_none_or(|own| own == owner) {
            Ok(())
        } else {
            Err(StoreError::NotFound(what).into())
        }
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(_parts: &mut Parts, _app: &App) -> ApiResult<Self> {
        Ok(Self { owner: Owner::default(), sees_all: false })
    }
}

/// The thread that the path names.
pub struct OwnThread(pub Caller, pub Thread);

impl FromRequestParts<App> for OwnThread {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let thread = app.store.thread(path_id(parts, "thread").await?).await?;
        caller.ensure_sees(&thread.owner, "thread")?;
        Ok(Self(caller, thread))
    }
}

/// The run that the path names.
pub struct OwnRun(pub Run);

impl FromRequestParts<App> for OwnRun {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let run = app.store.run(path_id(parts, "run").await?).await?;
        caller.ensure_sees(&run.owner, "run")?;
        Ok(Self(run))
    }
}

async fn path_id<Id: FromStr>(parts: &mut Parts, what: &str) -> ApiResult<Id> {
    let id = Path::<String>::from_request_parts(parts, &()).await.ok().and_then(|Path(id)| id.parse().ok());
    id.ok_or_else(|| {
        ApiError::new(Code::NotFound, format!("there is no {what} with that id; an id is a UUID"))
    })
}
