//! Who is asking, and whether the thread or run in the path is theirs. Handlers get a thread or a run
//! only through these extractors, so ownership is enforced here and nowhere else.

use std::str::FromStr;

use axum::{
    extract::{FromRequestParts, Path},
    http::{HeaderMap, request::Parts},
};
use percent_encoding::percent_decode;

use super::{
    App,
    auth::{Rank, bearer_token},
    error::{ApiError, ApiResult, Code},
    tickets,
};
use crate::{
    domain::{Draft, Owner, Role, Run, RunSpec, Thread, ThreadId},
    store::StoreError,
    telemetry::valid_traceparent,
};

const MAX_OWNER_BYTES: usize = 512;

/// Put it, or an extractor built on it, first among a handler's arguments: a 401 precedes all parsing.
pub struct Caller {
    /// Owns what the caller creates.
    pub owner: Owner,
    /// The trace that the caller's runs continue.
    pub traceparent: Option<String>,
    rank: Rank,
    app: App,
}

impl Caller {
    /// The owner to whom lists are narrowed, if any.
    pub fn scope(&self) -> Option<&Owner> {
        (self.rank != Rank::Admin).then_some(&self.owner)
    }

    /// Whether the caller may send this field of a run. An end user may send only those in `allow`.
    pub fn may_override(&self, name: &str) -> bool {
        let mut allowed = self.app.config.auth.jwt.iter().flat_map(|jwt| &jwt.allow);
        self.rank != Rank::EndUser || allowed.any(|allowed| allowed == name)
    }

    pub fn ensure_may_start(&self, spec: &RunSpec) -> ApiResult<()> {
        let overrides = [
            ("model", spec.model.is_some()),
            ("instructions", spec.instructions.is_some() || spec.context.is_some()),
            ("temperature", spec.temperature.is_some()),
            ("max_tokens", spec.max_tokens.is_some()),
            ("max_iterations", spec.max_iterations.is_some()),
            ("reasoning", spec.reasoning.is_some()),
            ("client_tools", !spec.client_tools.is_empty()),
            ("response_schema", spec.response_schema.is_some()),
        ];
        match overrides.into_iter().find(|(name, sent)| *sent && !self.may_override(name)) {
            Some((name, _)) => Err(not_allowed(name, name)),
            // The adapters keep only the results that are stored already, or are the client's to give.
            None => self.ensure_may_write(spec.preamble.iter().filter(|draft| draft.role != Role::Tool)),
        }
    }

    /// A model trusts a `system` or a `tool` message as the operator's word, so each is `instructions`
    /// by another way.
    pub fn ensure_may_write<'a>(&self, messages: impl IntoIterator<Item = &'a Draft>) -> ApiResult<()> {
        let is_trusted = |draft: &Draft| matches!(draft.role, Role::System | Role::Tool);
        if !self.may_override("instructions") && messages.into_iter().any(is_trusted) {
            return Err(not_allowed("a `system` or `tool` message", "instructions"));
        }
        Ok(())
    }

    /// With `Runwire-Owner`, an admin is that owner and no more.
    fn acting_for(self, headers: &HeaderMap) -> ApiResult<Self> {
        let Some(header) = headers.get("runwire-owner") else { return Ok(self) };
        let name = percent_decode(header.as_bytes()).decode_utf8().ok();
        let name = name.filter(|name| (1..=MAX_OWNER_BYTES).contains(&name.len()) && !name.contains('\0'));
        let malformed =
            format!("Runwire-Owner: must be 1 to {MAX_OWNER_BYTES} bytes of percent-encoded UTF-8");
        let owner = Owner(name.ok_or_else(|| ApiError::invalid(malformed))?.into());
        match self.rank {
            Rank::Admin => Ok(Self { owner, rank: Rank::Backend, ..self }),
            _ if owner == self.owner => Ok(self),
            _ => Err(ApiError::new(
                Code::Forbidden,
                "Runwire-Owner: only an admin key may act for another owner",
            )),
        }
    }

    fn sees(&self, owner: &Owner) -> bool {
        self.scope().is_none_or(|own| own == owner)
    }
}

fn not_allowed(what: &str, name: &str) -> ApiError {
    let fix = format!("leave it out, or add \"{name}\" to `allow` under [auth.jwt]");
    ApiError::new(Code::Forbidden, format!("{what}: an end user may not send this; {fix}"))
}

impl FromRequestParts<App> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let (owner, rank) = if app.config.auth.is_on() {
            app.authenticator.identify(&parts.headers).await?
        } else {
            (Owner::default(), Rank::Backend)
        };
        let traceparent =
            parts.headers.get("traceparent").and_then(|header| valid_traceparent(header.to_str().ok()?));
        Self { owner, traceparent, rank, app: app.clone() }.acting_for(&parts.headers)
    }
}

/// A caller who may see figures about all owners.
pub struct Operator;

impl FromRequestParts<App> for Operator {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        if app.config.auth.is_on() && app.authenticator.identify(&parts.headers).await?.1 != Rank::Admin {
            return Err(ApiError::new(Code::Forbidden, "this needs a key with `admin = true`"));
        }
        Ok(Self)
    }
}

/// The thread that the path names.
pub struct OwnThread(pub Caller, pub Thread);

impl FromRequestParts<App> for OwnThread {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let thread = thread_in_path(parts, app, |thread| caller.sees(&thread.owner)).await?;
        Ok(Self(caller, thread))
    }
}

/// The run that the path names.
pub struct OwnRun(pub Run);

impl FromRequestParts<App> for OwnRun {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        run_in_path(parts, app, |run| caller.sees(&run.owner)).await.map(Self)
    }
}

/// The thread or run whose event stream the path names. Only here is a ticket as good as a key.
pub struct Followed<T>(pub T);

impl FromRequestParts<App> for Followed<Thread> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        match ticketed_thread(parts, app).await? {
            Some(id) => thread_in_path(parts, app, |thread| thread.id == id).await.map(Self),
            None => OwnThread::from_request_parts(parts, app).await.map(|OwnThread(_, thread)| Self(thread)),
        }
    }
}

impl FromRequestParts<App> for Followed<Run> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        match ticketed_thread(parts, app).await? {
            Some(id) => run_in_path(parts, app, |run| run.thread_id == id).await.map(Self),
            None => OwnRun::from_request_parts(parts, app).await.map(|OwnRun(run)| Self(run)),
        }
    }
}

async fn ticketed_thread(parts: &Parts, app: &App) -> ApiResult<Option<ThreadId>> {
    let needs_ticket = app.config.auth.is_on() && bearer_token(&parts.headers).is_none();
    match needs_ticket.then(|| tickets::in_query(&parts.uri)).flatten() {
        Some(ticket) => tickets::redeem(app, &ticket).await.map(Some),
        None => Ok(None),
    }
}

/// What is not `visible` looks as if it were not there.
async fn thread_in_path(
    parts: &mut Parts,
    app: &App,
    visible: impl Fn(&Thread) -> bool,
) -> ApiResult<Thread> {
    let thread = app.store.thread(path_id(parts, "thread").await?).await?;
    Ok(Some(thread).filter(visible).ok_or(StoreError::NotFound("thread"))?)
}

async fn run_in_path(parts: &mut Parts, app: &App, visible: impl Fn(&Run) -> bool) -> ApiResult<Run> {
    let run = app.store.run(path_id(parts, "run").await?).await?;
    Ok(Some(run).filter(visible).ok_or(StoreError::NotFound("run"))?)
}

async fn path_id<Id: FromStr>(parts: &mut Parts, what: &str) -> ApiResult<Id> {
    let id = Path::<String>::from_request_parts(parts, &()).await.ok().and_then(|Path(id)| id.parse().ok());
    id.ok_or_else(|| {
        ApiError::new(Code::NotFound, format!("there is no {what} with that id; an id is a UUID"))
    })
}
