//! What a mock answers, byte by byte and moment by moment.

use std::{io, sync::Arc};

use axum::body::Body;
use bytes::Bytes;
use tokio::sync::watch;

use super::{Duration, Request, Value, json, within};

/// Holds a reply until the test opens it. Once open, it stays open.
#[derive(Clone, Default)]
pub struct Gate(Arc<watch::Sender<GateState>>);

#[derive(Default)]
struct GateState {
    open: bool,
    arrived: usize,
    left: usize,
}

impl Gate {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&self) {
        self.0.send_modify(|state| state.open = true);
    }

    /// For [`super::Mock::on`] and [`super::Mock::respond`]: every request gets `reply` once the gate is open.
    pub fn holding<R: Into<Reply>>(&self, reply: R) -> impl Fn(&Request) -> Reply + use<R> {
        let reply = reply.into().after(self);
        move |_| reply.clone()
    }

    /// Waits until a reply stands at the gate.
    pub async fn reached(&self) {
        self.reached_by(1).await;
    }

    pub async fn reached_by(&self, replies: usize) {
        self.wait("a reply to reach the gate", |state| state.arrived >= replies).await;
    }

    /// Waits until the server has hung up on a reply at the closed gate.
    pub async fn abandoned(&self) {
        self.wait("the server to hang up", |state| !state.open && state.left > 0).await;
    }

    async fn wait(&self, what: &str, holds: impl FnMut(&GateState) -> bool) {
        drop(within(what, self.0.subscribe().wait_for(holds)).await);
    }

    async fn pass(&self) {
        struct Leave<'a>(&'a Gate);
        impl Drop for Leave<'_> {
            fn drop(&mut self) {
                self.0.0.send_modify(|state| state.left += 1);
            }
        }

        self.0.send_modify(|state| state.arrived += 1);
        let _leave = Leave(self);
        drop(self.0.subscribe().wait_for(|state| state.open).await);
    }
}

#[derive(Clone)]
enum Step {
    Bytes(Bytes),
    Gate(Gate),
    Pause(Duration),
    Cut,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, String)>,
    after: Option<Gate>,
    steps: Vec<Step>,
}

impl Reply {
    /// An empty reply, to add headers and bytes to.
    pub fn status(status: u16) -> Self {
        Self { status, headers: Vec::new(), after: None, steps: Vec::new() }
    }

    pub fn text(body: impl Into<Vec<u8>>) -> Self {
        Self::status(200).header("content-type", "text/plain; charset=utf-8").bytes(body)
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::status(status).header("content-type", "application/json").bytes(body.to_string())
    }

    /// An error in OpenAI's shape.
    pub fn error(status: u16, message: &str) -> Self {
        Self::json(status, json!({"error": {"message": message}}))
    }

    /// An empty event stream.
    pub fn sse() -> Self {
        Self::status(200).header("content-type", "text/event-stream")
    }

    pub fn header(mut self, name: &str, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Holds back even the status line until the gate opens.
    pub fn after(self, gate: &Gate) -> Self {
        Self { after: Some(gate.clone()), ..self }
    }

    pub fn bytes(self, bytes: impl Into<Vec<u8>>) -> Self {
        self.step(Step::Bytes(bytes.into().into()))
    }

    /// A frame with only `data:`.
    pub fn data(self, data: Value) -> Self {
        self.bytes(format!("data: {data}\n\n"))
    }

    /// Holds back what follows until the gate opens.
    pub fn gate(self, gate: &Gate) -> Self {
        self.step(Step::Gate(gate.clone()))
    }

    pub fn pause(self, duration: Duration) -> Self {
        self.step(Step::Pause(duration))
    }

    /// Breaks the connection here.
    pub fn cut(self) -> Self {
        self.step(Step::Cut)
    }

    /// Sends the bytes so far in HTTP chunks of this size, each in a write of its own.
    pub fn split_every(mut self, size: usize) -> Self {
        self.steps = (self.steps.into_iter())
            .flat_map(|step| match step {
                Step::Bytes(bytes) => bytes.chunks(size).map(|it| Step::Bytes(bytes.slice_ref(it))).collect(),
                other => vec![other],
            })
            .collect();
        self
    }

    fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    pub(super) async fn play(self) -> http::Response<Body> {
        if let Some(gate) = &self.after {
            gate.pass().await;
        }
        let body = async_stream::stream! {
            for step in self.steps {
                // Lets hyper write out what came before.
                tokio::task::yield_now().await;
                match step {
                    Step::Bytes(bytes) => yield Ok(bytes),
                    Step::Gate(gate) => gate.pass().await,
                    Step::Pause(duration) => tokio::time::sleep(duration).await,
                    Step::Cut => yield Err(io::Error::other("cut")),
                }
            }
        };
        let head = http::Response::builder().status(self.status);
        let head = self.headers.iter().fold(head, |head, (name, value)| head.header(name, value));
        head.body(Body::from_stream(body)).unwrap()
    }
}
