//! Signing a user in for a credential. Two of these routes are for a browser, which has no key to show.

use axum::{
    Json,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, header},
    middleware::{Next, from_fn},
    response::{IntoResponse, Redirect, Response},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    domain::{Credential, RunId},
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        extract::{access::authenticate, body::Body, path::Segments, query::Query},
        openapi::Routes,
    },
    service::{
        Caller,
        credentials::{Consent, SignInStep},
    },
};

/// These addresses hold secrets that work once.
const PRIVATE: [(HeaderName, &str); 2] =
    [(header::CACHE_CONTROL, "no-store"), (header::REFERRER_POLICY, "no-referrer")];

pub fn routes() -> Routes {
    let for_browsers = Routes::new()
        .routes(routes!(follow_sign_in_link))
        .routes(routes!(take_consent))
        .layer(from_fn(in_words));
    Routes::new()
        .routes(routes!(begin_sign_in))
        .routes(routes!(confirm_sign_in))
        .merge(for_browsers)
        .routes(routes!(get_client_metadata))
}

/// Shows a browser an error as a sentence.
async fn in_words(request: Request, next: Next) -> Response {
    let is_browser =
        request.headers().get(header::ACCEPT).is_some_and(|it| it.as_bytes().starts_with(b"text/html"));
    let response = next.run(request).await;
    if !is_browser {
        return response;
    }
    let Some(error) = response.extensions().get::<ApiError>() else { return response };
    let text = format!("This sign-in cannot go on: {}.", error.message);
    (response.status(), PRIVATE, [(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], text).into_response()
}

#[derive(Serialize, ToSchema)]
struct SignIn {
    /// The service's consent, for the user's browser. It lasts for 10 minutes.
    url: String,
}

/// Begin a sign-in
///
/// For a page on which users connect their accounts ahead of time. A run that needs one has a link of its own.
#[utoipa::path(post, path = "/v1/credentials/{name}/authorize", tag = "credentials",
    params(("name" = String, Path, description = "A credential with an `authorization_url`, or an MCP server with `oauth`")),
    responses((status = 200, description = "Where to send the user", body = SignIn)))]
async fn begin_sign_in(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
) -> ApiResult<Json<SignIn>> {
    Ok(Json(SignIn { url: app.service.begin_sign_in(&caller, &name).await?.into() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Link {
    run_id: RunId,
}

/// Follow a run's sign-in link
///
/// This is the `url` of an `authorization` action. It works for as long as the run waits.
#[utoipa::path(get, path = "/v1/credentials/{name}/authorize", tag = "sign-in", params(("name" = String, Path), Link),
    responses((status = 303, description = "To the service's consent")))]
async fn follow_sign_in_link(
    State(app): State<App>,
    Segments(name): Segments<String>,
    Query(link): Query<Link>,
) -> ApiResult<Response> {
    let consent = app.service.follow_sign_in_link(&name, link.run_id).await?;
    Ok((PRIVATE, Redirect::to(consent.as_str())).into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ConsentQuery {
    state: String,
    code: Option<String>,
    error: Option<String>,
    iss: Option<String>,
}

/// Take a user back from a consent
///
/// This is the redirect URI to register with the service. With authentication on, it sends the browser on to
/// `connect_url`, or to Runwire's own page, to have the sign-in confirmed.
#[utoipa::path(get, path = "/v1/credentials/{name}/callback", tag = "sign-in", params(("name" = String, Path), ConsentQuery),
    responses(
        (status = 200, description = "The account is connected, or the user has declined", content((String = "text/plain"))),
        (status = 303, description = "To the page that confirms the sign-in"),
    ))]
async fn take_consent(
    State(app): State<App>,
    headers: HeaderMap,
    Segments(name): Segments<String>,
    Query(ConsentQuery { state, code, error, iss }): Query<ConsentQuery>,
) -> ApiResult<Response> {
    let caller = authenticate(&headers, &app).await.ok();
    Ok(match app.service.take_consent(caller, &name, Consent { state, code, error, iss }).await? {
        SignInStep::Connected => {
            (PRIVATE, "Your account is connected. You can close this page.").into_response()
        }
        SignInStep::Declined => {
            (PRIVATE, "No account was connected. You can close this page.").into_response()
        }
        SignInStep::Confirm(page) => (PRIVATE, Redirect::to(page.as_str())).into_response(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ConfirmSignIn {
    /// From the address of the page that the user's browser was sent to.
    confirmation: String,
}

/// Confirm a sign-in
///
/// Send this as the user who is signed in to the browser that has the confirmation. The tokens are stored if that user
/// is the one whom the sign-in was begun for, and the runs that wait for them go on. Otherwise they are discarded.
#[utoipa::path(post, path = "/v1/credentials/{name}/confirm", tag = "credentials", params(("name" = String, Path)),
    request_body = ConfirmSignIn,
    responses((status = 200, description = "The credential, without its tokens", body = Credential)))]
async fn confirm_sign_in(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    Body(body, _share): Body<ConfirmSignIn>,
) -> ApiResult<Json<Credential>> {
    Ok(Json(app.service.confirm_sign_in(&caller, &name, body.confirmation).await?))
}

/// Runwire's client metadata document
///
/// Its address is Runwire's client id at an authorization server that takes such documents.
#[utoipa::path(get, path = "/client-metadata.json", tag = "sign-in",
    responses((status = 200, description = "The document", body = Object)))]
async fn get_client_metadata(State(app): State<App>) -> ApiResult<Json<Value>> {
    let unused = || ApiError::new(Code::NotFound, "no MCP server in this server's file has `oauth = true`");
    app.service.client_metadata_document().map(Json).ok_or_else(unused)
}
