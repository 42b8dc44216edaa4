//! The Streamable HTTP transport.

use std::{collections::HashMap, sync::Arc, time::Duration};

use http::{HeaderName, HeaderValue};
use rmcp::{
    RoleClient,
    model::{ClientJsonRpcMessage, ErrorCode, JsonRpcMessage},
    transport::{
        StreamableHttpClientTransport, Transport,
        common::client_side_sse::{BoxedSseResponse, ExponentialBackoff},
        streamable_http_client::{
            StreamableHttpClient, StreamableHttpClientTransportConfig, StreamableHttpError,
            StreamableHttpPostResponse, StreamableHttpResponseLimits,
        },
    },
};

use crate::tool::endpoint::Endpoint;

/// rmcp's default of 16 would make the calls of all runs queue behind a few slow ones.
const MAX_CONCURRENT_POSTS: usize = 4096;
/// By default rmcp tries for ever to resume a broken stream, and its call would wait out the timeout.
const STREAM_RESUMES: usize = 3;
const FIRST_RESUME_DELAY: Duration = Duration::from_millis(250);
/// The TypeScript SDK's code for a request that it turns away unread.
const TURNED_AWAY: ErrorCode = ErrorCode(-32000);

type Headers = HashMap<HeaderName, HeaderValue>;
type Result<T> = std::result::Result<T, StreamableHttpError<reqwest::Error>>;

pub fn transport(
    client: &reqwest::Client,
    endpoint: &Endpoint,
    max_message_bytes: usize,
) -> impl Transport<RoleClient> + use<> {
    let mut resume = ExponentialBackoff::default();
    resume.max_times = Some(STREAM_RESUMES);
    resume.base_duration = FIRST_RESUME_DELAY;
    let mut config = StreamableHttpClientTransportConfig::with_uri(endpoint.url.as_str());
    config.custom_headers = endpoint.headers.iter().map(|(k, v)| (k.clone(), v.clone())).collect();
    config.retry_config = Arc::new(resume);
    config.max_concurrent_requests = MAX_CONCURRENT_POSTS;
    config.max_sse_event_size = max_message_bytes;
    config.max_json_response_size = max_message_bytes;
    StreamableHttpClientTransport::with_client(Client(client.clone()), config)
}

/// Mends errors that carry no request id. rmcp drops those, and the request would wait out its timeout.
#[derive(Clone)]
struct Client(reqwest::Client);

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
        let id =
            if let JsonRpcMessage::Request(request) = &message { Some(request.id.clone()) } else { None };
        let in_session = session.is_some();
        let mut response =
            self.0.post_message_with_response_limits(uri, message, session, auth, headers, limits).await?;
        if let StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), _) = &mut response
            && refusal.id.is_none()
        {
            // After a restart, many servers answer an old session so, and not with the specified 404.
            if in_session && refusal.error.code == TURNED_AWAY {
                return Err(StreamableHttpError::SessionExpired);
            }
            refusal.id = id;
        }
        Ok(response)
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
        self.0.delete_session(uri, session, auth, headers).await
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        after: Option<String>,
        auth: Option<String>,
        headers: Headers,
    ) -> Result<BoxedSseResponse> {
        self.0.get_stream(uri, session, after, auth, headers).await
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
        self.0.get_stream_with_max_sse_event_size(uri, session, after, auth, headers, limit).await
    }
}
