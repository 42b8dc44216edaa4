//! A scripted HTTP server: a provider, a tool or a webhook receiver.

use std::{collections::VecDeque, net::SocketAddr, sync::Arc};

use axum::serve::ListenerExt;
use bytes::Bytes;
use parking_lot::Mutex;
use tokio::{net::TcpListener, sync::watch};
use tokio_util::task::AbortOnDropHandle;

use super::{Chat, Method, Reply, Value, chat, within};

#[derive(Clone, Debug)]
pub struct Request {
    pub method: Method,
    pub path: String,
    pub query: Option<String>,
    pub headers: http::HeaderMap,
    pub body: Bytes,
    /// The body, parsed. Null if it is not JSON.
    pub json: Value,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn messages(&self) -> &[Value] {
        self.json["messages"].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn last_message(&self) -> &Value {
        self.messages().last().expect("the request has messages")
    }
}

type Responder = Arc<dyn Fn(&Request) -> Reply + Send + Sync>;

/// Answers from the first of: the function for the request's path, the queue, the general function.
pub struct Mock {
    address: SocketAddr,
    shared: Arc<Shared>,
    _server: AbortOnDropHandle<()>,
}

struct Shared {
    script: Mutex<Script>,
    requests: watch::Sender<Vec<Request>>,
}

struct Script {
    paths: Vec<(String, Responder)>,
    queue: VecDeque<Reply>,
    otherwise: Responder,
}

impl Mock {
    /// Unscripted, it answers 200 and `ok`.
    pub async fn new() -> Self {
        let script =
            Script { paths: Vec::new(), queue: VecDeque::new(), otherwise: Arc::new(|_| Reply::text("ok")) };
        let shared = Arc::new(Shared { script: Mutex::new(script), requests: watch::Sender::default() });
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        let router = axum::Router::new().fallback(answer).with_state(shared.clone());
        let server = tokio::spawn(async { axum::serve(listener, router).await.unwrap() });
        Self { address, shared, _server: AbortOnDropHandle::new(server) }
    }

    /// Unscripted, it streams the answer `OK` in `openai-chat`.
    pub async fn provider() -> Self {
        let mock = Self::new().await;
        mock.respond(|_| Chat::new().text("OK"));
        mock
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Without a trailing slash.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Queues a reply for one request.
    pub fn push(&self, reply: impl Into<Reply>) {
        self.shared.script.lock().queue.push_back(reply.into());
    }

    /// Answers whenever the queue is empty.
    pub fn respond<R: Into<Reply>>(&self, reply: impl Fn(&Request) -> R + Send + Sync + 'static) {
        self.shared.script.lock().otherwise = Arc::new(move |request| reply(request).into());
    }

    /// Answers every request to this path.
    pub fn on<R: Into<Reply>>(&self, path: &str, reply: impl Fn(&Request) -> R + Send + Sync + 'static) {
        self.shared.script.lock().paths.push((path.into(), Arc::new(move |request| reply(request).into())));
    }

    /// Every request so far, in order of arrival.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests.borrow().clone()
    }

    /// The same, and forgets them, for a test that makes too many to keep.
    pub fn take_requests(&self) -> Vec<Request> {
        self.shared.requests.send_replace(Vec::new())
    }

    pub fn requests_to(&self, path: &str) -> Vec<Request> {
        self.shared.requests.borrow().iter().filter(|request| request.path == path).cloned().collect()
    }

    /// Waits for the request with this index, from 0.
    pub async fn request(&self, index: usize) -> Request {
        let mut requests = self.shared.requests.subscribe();
        let arrived = requests.wait_for(|requests| requests.len() > index);
        within(&format!("request {index} to the mock"), arrived).await.unwrap()[index].clone()
    }
}

async fn answer(
    shared: axum::extract::State<Arc<Shared>>,
    request: axum::extract::Request,
) -> axum::response::Response {
    let (head, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, usize::MAX).await else {
        return Reply::status(400).play().await;
    };
    let request = Request {
        method: head.method,
        path: head.uri.path().into(),
        query: head.uri.query().map(Into::into),
        headers: head.headers,
        json: serde_json::from_slice(&body).unwrap_or_default(),
        body,
    };
    let reply = shared.reply_to(&request);
    shared.requests.send_modify(|requests| requests.push(request));
    reply.play().await
}

impl Shared {
    fn reply_to(&self, request: &Request) -> Reply {
        if request.path.ends_with("/chat/completions")
            && let Some(reason) = chat::unpaired_call(request.messages())
        {
            return Reply::error(400, &reason);
        }
        let mut script = self.script.lock();
        match script.paths.iter().rev().find(|(path, _)| *path == request.path) {
            Some((_, respond)) => respond(request),
            None => script.queue.pop_front().unwrap_or_else(|| (script.otherwise)(request)),
        }
    }
}
