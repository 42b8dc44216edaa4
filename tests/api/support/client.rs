//! An HTTP client that fails the test on anything unexpected.

use std::{
    net::SocketAddr,
    sync::{Arc, LazyLock},
};

use bytes::Bytes;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use reqwest::header::HeaderMap;

use super::{Method, Stream, Value, id, json, stream::Seen, text, within};

/// Keeps no connection, so it can serve every test's runtime and outlive any server.
static HTTP: LazyLock<reqwest::Client> = LazyLock::new(|| {
    let builder = reqwest::Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0);
    builder.redirect(reqwest::redirect::Policy::none()).build().unwrap()
});

#[derive(Clone)]
pub struct Client {
    address: Arc<Mutex<SocketAddr>>,
    headers: Vec<(String, String)>,
    seen: Seen,
}

impl Client {
    pub(super) fn reporting_to(seen: &Seen) -> Self {
        let address = Arc::new(Mutex::new(([127, 0, 0, 1], 0).into()));
        Self { address, headers: Vec::new(), seen: seen.clone() }
    }

    pub(super) fn move_to(&self, address: SocketAddr) {
        *self.address.lock() = address;
    }

    pub fn address(&self) -> SocketAddr {
        *self.address.lock()
    }

    pub fn url(&self, path: impl AsRef<str>) -> String {
        format!("http://{}{}", self.address(), path.as_ref())
    }

    /// The same client, sending `Authorization: Bearer KEY`.
    pub fn with_key(&self, key: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {key}"))
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    /// The same client, talking to a proxy.
    pub fn via(&self, address: SocketAddr) -> Self {
        Self { address: Arc::new(Mutex::new(address)), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: impl AsRef<str>) -> Call {
        let call = Call { request: HTTP.request(method, self.url(path)), seen: self.seen.clone() };
        self.headers.iter().fold(call, |call, (name, value)| call.header(name, value))
    }

    pub fn get(&self, path: impl AsRef<str>) -> Call {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: impl AsRef<str>, body: Value) -> Call {
        self.request(Method::POST, path).json(body)
    }

    pub fn put(&self, path: impl AsRef<str>, body: Value) -> Call {
        self.request(Method::PUT, path).json(body)
    }

    pub fn patch(&self, path: impl AsRef<str>, body: Value) -> Call {
        self.request(Method::PATCH, path).json(body)
    }

    pub fn delete(&self, path: impl AsRef<str>) -> Call {
        self.request(Method::DELETE, path)
    }

    /// Every item of a list, over all its pages.
    pub async fn list(&self, path: impl AsRef<str>) -> Vec<Value> {
        let path = path.as_ref();
        let separator = if path.contains('?') { '&' } else { '?' };
        let mut items = Vec::new();
        let mut page = self.get(path).await.expect(200);
        loop {
            items.append(page["data"].as_array_mut().expect("a list has `data`"));
            let Some(cursor) = page["next_cursor"].as_str() else { return items };
            page = self.get(format!("{path}{separator}cursor={cursor}")).await.expect(200);
        }
    }

    /// Creates an empty thread, and returns its id.
    pub async fn thread(&self) -> String {
        id(&self.post("/v1/threads", json!({})).await.expect(201))
    }

    pub async fn messages(&self, thread: &str) -> Vec<Value> {
        self.list(format!("/v1/threads/{thread}/messages")).await
    }

    /// Runs on a new thread until the end or a pause, and returns the run.
    pub async fn run(&self, mut body: Value) -> Value {
        body["stream"] = false.into();
        self.post("/v1/runs", body).await.expect(200)
    }

    pub async fn run_on(&self, thread: &str, mut body: Value) -> Value {
        body["stream"] = false.into();
        self.post(format!("/v1/threads/{thread}/runs"), body).await.expect(200)
    }

    /// Starts a run on a new thread, and returns its stream.
    pub async fn start(&self, body: Value) -> Stream {
        self.post("/v1/runs", body).stream().await
    }

    pub async fn start_on(&self, thread: &str, body: Value) -> Stream {
        self.post(format!("/v1/threads/{thread}/runs"), body).stream().await
    }

    /// A run's stream from its start.
    pub async fn follow(&self, run: &str) -> Stream {
        self.get(format!("/v1/runs/{run}/events")).stream().await
    }

    /// All of a run's events, once it has ended.
    pub async fn events(&self, run: &str) -> Vec<Value> {
        self.follow(run).await.finish().await
    }

    /// The run as it is now.
    pub async fn get_run(&self, run: &str) -> Value {
        self.get(format!("/v1/runs/{run}")).await.expect(200)
    }

    /// The run, once it has ended or paused.
    pub async fn wait(&self, run: &str) -> Value {
        self.get(format!("/v1/runs/{run}?wait=55")).await.expect(200)
    }

    pub async fn cancel(&self, run: &str) -> Value {
        self.request(Method::POST, format!("/v1/runs/{run}/cancel")).await.expect(200)
    }
}

/// A request. Await it for the whole [`Response`], or call [`Self::stream`].
#[must_use]
pub struct Call {
    request: reqwest::RequestBuilder,
    seen: Seen,
}

impl Call {
    pub fn header(self, name: &str, value: impl AsRef<str>) -> Self {
        Self { request: self.request.header(name, value.as_ref()), ..self }
    }

    pub fn json(self, body: Value) -> Self {
        Self { request: self.request.json(&body), ..self }
    }

    pub fn body(self, body: impl Into<reqwest::Body>) -> Self {
        Self { request: self.request.body(body), ..self }
    }

    /// Expects 200 and SSE.
    pub async fn stream(self) -> Stream {
        match self.try_stream().await.expect("the server answers") {
            Ok(stream) => stream,
            Err(response) => panic!("expected a stream, got {}: {}", response.status, response.text()),
        }
    }

    /// A stream, another answer, or a broken connection.
    pub async fn try_stream(self) -> reqwest::Result<Result<Stream, Response>> {
        let response = within("a response", self.request.send()).await?;
        let media_type = response.headers().get("content-type").map(|value| value.as_bytes());
        if response.status() == 200 && media_type.is_some_and(|it| it.starts_with(b"text/event-stream")) {
            Ok(Ok(Stream::new(response, self.seen)))
        } else {
            Response::read(response).await.map(Err)
        }
    }

    /// For a server that may be gone.
    pub async fn try_send(self) -> reqwest::Result<Response> {
        Response::read(within("a response", self.request.send()).await?).await
    }
}

impl IntoFuture for Call {
    type Output = Response;
    type IntoFuture = BoxFuture<'static, Response>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { self.try_send().await.expect("the server answers") })
    }
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Response {
    async fn read(response: reqwest::Response) -> reqwest::Result<Self> {
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Self { status, headers, body: within("a response's body", response.bytes()).await? })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    /// Null for an empty body.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_slice(&self.body) {
            Ok(json) => json,
            Err(_) if self.body.is_empty() => Value::Null,
            Err(error) => panic!("{error} in the body of a {}: {}", self.status, self.text()),
        }
    }

    /// Asserts the status, and returns the body.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        self.json()
    }

    /// Asserts the status, the error shape and its code, and returns the message.
    #[track_caller]
    pub fn error(&self, status: u16, code: &str) -> String {
        let body = self.expect(status);
        assert_eq!(body["error"]["code"], code, "{body}");
        assert_eq!(self.header("content-type"), Some("application/json"));
        text(&body["error"]["message"]).into()
    }
}
