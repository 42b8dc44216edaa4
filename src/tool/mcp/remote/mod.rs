//! The Streamable HTTP transport.

mod response;

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::{StreamExt, TryStreamExt};
use http::{HeaderName, HeaderValue, header};
use rmcp::{
    RoleClient,
    model::{ClientJsonRpcMessage, GetExtensions, JsonRpcMessage},
    transport::{
        StreamableHttpClientTransport, Transport,
        common::client_side_sse::{BoxedSseResponse, ExponentialBackoff},
        streamable_http_client::{
            StreamableHttpClient, StreamableHttpClientTransportConfig, StreamableHttpPostResponse,
            StreamableHttpResponseLimits,
        },
    },
};

use self::response::{Result, SESSION_HEADER, SentRequest};
use crate::{
    outbound::Scrubber,
    shares::{Intake, MemoryBudget},
    tool::{
        credential::{Token, secrets_of_call},
        endpoint::Endpoint,
        signing::{Signer, TOKEN_HEADER},
    },
};

/// rmcp's default of 16 would make the calls of all runs queue behind a few slow ones.
const MAX_CONCURRENT_POSTS: usize = 4096;
/// By default rmcp tries for ever to resume a broken stream, and its call would wait out the timeout.
const STREAM_RESUMES: usize = 3;
const FIRST_RESUME_DELAY: Duration = Duration::from_millis(250);

type Headers = HashMap<HeaderName, HeaderValue>;

/// Goes with a tool call's request, so that the result counts for the call's run.
#[derive(Clone)]
pub struct CallIntake {
    pub intake: Intake,
    pub result_bytes: usize,
}

pub fn transport(
    client: &reqwest::Client,
    endpoint: &Endpoint,
    token: Option<&Token>,
    max_message_bytes: usize,
    memory: &MemoryBudget,
) -> impl Transport<RoleClient> + use<> {
    let mut resume = ExponentialBackoff::default();
    resume.max_times = Some(STREAM_RESUMES);
    resume.base_duration = FIRST_RESUME_DELAY;
    let mut config = StreamableHttpClientTransportConfig::with_uri(endpoint.url.as_str());
    config.custom_headers = endpoint.headers.iter().map(|(k, v)| (k.clone(), v.clone())).collect();
    config.auth_header = token.map(|token| token.0.expose().to_owned());
    config.retry_config = Arc::new(resume);
    config.max_concurrent_requests = MAX_CONCURRENT_POSTS;
    config.max_sse_event_size = max_message_bytes;
    config.max_json_response_size = max_message_bytes;
    let secrets = secrets_of_call(&endpoint.credentials, token);
    let client = Client { http: client.clone(), secrets, memory: memory.clone() };
    StreamableHttpClientTransport::with_client(client, config)
}

/// Signs calls, and cleans all that the server sends. The rest is left to rmcp's client.
#[derive(Clone)]
struct Client {
    http: reqwest::Client,
    secrets: Scrubber,
    memory: MemoryBudget,
}

impl Client {
    fn cleaned(&self, events: BoxedSseResponse) -> BoxedSseResponse {
        let secrets = self.secrets.clone();
        let events = events.map_ok(move |mut event| {
            event.data = event.data.map(|data| response::clean(data.as_bytes(), &secrets));
            event
        });
        events.boxed()
    }
}

impl StreamableHttpClient for Client {
    type Error = reqwest::Error;

    async fn post_message_with_response_limits(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        auth: Option<String>,
        headers: Headers,
        limits: StreamableHttpResponseLimits,
    ) -> Result<StreamableHttpPostResponse> {
        let JsonRpcMessage::Request(call) = &message else {
            return self
                .http
                .post_message_with_response_limits(uri, message, session, auth, headers, limits)
                .await;
        };
        let body = serde_json::to_vec(&message)?;
        let mut request = self
            .http
            .post(&*uri)
            .header(header::CONTENT_TYPE, "application/json")
            .headers(headers.into_iter().collect())
            .header(header::ACCEPT, "text/event-stream, application/json");
        if let Some(token) = auth {
            request = request.bearer_auth(token);
        }
        if let Some(session) = &session {
            request = request.header(SESSION_HEADER, &**session);
        }
        if let Some(signer) = call.request.extensions().get::<Signer>() {
            request = request.header(TOKEN_HEADER, signer.sign(&body));
        }
        let intake = call.request.extensions().get::<CallIntake>();
        let arrival = match intake {
            Some(CallIntake { intake, result_bytes }) => intake.begin_result(*result_bytes),
            None => Intake::new(&self.memory).begin_result(0),
        };
        let sent = SentRequest {
            id: call.id.clone(),
            in_session: session.is_some(),
            secrets: self.secrets.clone(),
            max_message_bytes: limits.max_json_response_size,
            arrival,
        };
        Ok(match sent.read(request.body(body).send().await?).await? {
            StreamableHttpPostResponse::Sse(events, session) => {
                StreamableHttpPostResponse::Sse(self.cleaned(events), session)
            }
            whole => whole,
        })
    }

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        auth: Option<String>,
        headers: Headers,
    ) -> Result<StreamableHttpPostResponse> {
        self.post_message_with_response_limits(uri, message, session, auth, headers, Default::default()).await
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        auth: Option<String>,
        headers: Headers,
    ) -> Result<()> {
        self.http.delete_session(uri, session, auth, headers).await
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        after: Option<String>,
        auth: Option<String>,
        headers: Headers,
    ) -> Result<BoxedSseResponse> {
        Ok(self.cleaned(self.http.get_stream(uri, session, after, auth, headers).await?))
    }

    async fn get_stream_with_max_sse_event_size(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        after: Option<String>,
        auth: Option<String>,
        headers: Headers,
        limit: usize,
    ) -> Result<BoxedSseResponse> {
        let events = self.http.get_stream_with_max_sse_event_size(uri, session, after, auth, headers, limit);
        Ok(self.cleaned(events.await?))
    }
}
