//! A scripted MCP server, reached over Streamable HTTP or through a child process that relays its stdio.
//!
//! A call's arguments say what it does: report `progress` so many times, then answer with `result` or
//! `error`, or `die`. Without any of these it never answers. Over stdio, `busy_secs` first blocks the whole
//! server. `HALF` in an answer is sent as half a surrogate pair. `then` is the script for a call that is made again
//! after an `input_required`.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};
use tokio_util::task::AbortOnDropHandle;

use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Transport {
    Stdio,
    Http,
}

pub const TRANSPORTS: [Transport; 2] = [Transport::Stdio, Transport::Http];
const PAGE: usize = 2;

/// It ignores SIGTERM and the end of its input, and has a descendant that does the same. All of them hold
/// the socket, so its closing shows that they are gone.
const RELAY: &str = "trap '' TERM; exec 3<>/dev/tcp/127.0.0.1/$0; env >child.env; echo $$ >child.pid; \
                     sleep 600 & cat <&0 >&3 & cat <&3";

pub struct Fake {
    pub state: Arc<Mutex<State>>,
    pub http: Mock,
    port: u16,
    _relays: AbortOnDropHandle<()>,
}

#[derive(Default)]
pub struct State {
    pub tools: Vec<Value>,
    pub received: Vec<Value>,
    /// Turns every connection away.
    pub down: bool,
    /// Speaks only the revision that has no `initialize`.
    pub modern: bool,
    /// Announces this list of tools during the next call.
    pub next_tools: Option<Vec<Value>>,
    pub open_relays: usize,
    /// Over HTTP, answers with one JSON body and not a stream.
    pub plain_json: bool,
    /// The `nextCursor` of the last page.
    pub last_cursor: Option<&'static str>,
    pub instructions: Option<&'static str>,
    /// Over HTTP, the bearer tokens that it takes, if it asks for one. Each adds a tool of its holder's name.
    pub tokens: Option<Vec<(&'static str, &'static str)>>,
}

pub fn tool(name: &str) -> Value {
    json!({"name": name, "description": format!("Does {name}"), "inputSchema": {"type": "object"}})
}

/// The arguments of a call that answers with this text.
pub fn says(text: &str) -> Value {
    json!({"result": {"content": [{"type": "text", "text": text}]}})
}

impl Fake {
    pub async fn new(tools: &[&str]) -> Self {
        let tools = tools.iter().map(|name| tool(name)).collect();
        let state = Arc::new(Mutex::new(State { tools, ..State::default() }));
        let http = Mock::new().await;
        let shared = state.clone();
        http.respond(move |request| over_http(&mut shared.lock(), request));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, shared) = (listener.local_addr().unwrap().port(), state.clone());
        let relays = tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(over_stdio(socket, shared.clone()));
            }
        });
        Self { state, http, port, _relays: AbortOnDropHandle::new(relays) }
    }

    /// A config in which the default agent has this server, as `fake`. `more` continues the server's table.
    pub fn config(&self, transport: Transport, more: &str) -> String {
        let route = match transport {
            Transport::Stdio => format!("command = {}", json!(["bash", "-c", RELAY, self.port.to_string()])),
            Transport::Http => format!("url = \"{}/mcp?key=the-key-in-the-url\"", self.http.url()),
        };
        format!("[agents.default]\ntools = [\"fake\"]\n[mcp.fake]\n{route}\n{more}")
    }

    pub fn received(&self, method: &str) -> Vec<Value> {
        self.state.lock().received.iter().filter(|message| message["method"] == method).cloned().collect()
    }

    /// Waits for the message of this method with this index, from 0.
    pub async fn message(&self, method: &str, index: usize) -> Value {
        eventually(method, async || self.received(method).len() > index).await;
        self.received(method).swap_remove(index)
    }
}

pub fn over_http(state: &mut State, request: &Request) -> Reply {
    if state.down {
        return Reply::status(503);
    }
    if request.method != Method::POST {
        return Reply::status(405);
    }
    let bearer = request.header("authorization").and_then(|value| value.strip_prefix("Bearer "));
    let holder =
        state.tokens.iter().flatten().find(|(token, _)| Some(*token) == bearer).map(|(_, name)| *name);
    if state.tokens.is_some() && holder.is_none() {
        return Reply::status(401);
    }
    let shared = state.tools.len();
    state.tools.extend(holder.map(tool));
    let answer = state.answer(&request.json);
    if holder.is_some() {
        state.tools.truncate(shared);
    }
    let reply = match answer {
        _ if request.json["id"].is_null() => Reply::status(202),
        None => Reply::sse().bytes(": working\n\n").cut(),
        Some(messages) if messages.is_empty() => Reply::sse().bytes(": working\n\n").gate(&Gate::new()),
        Some(messages) if state.plain_json => Reply::status(200)
            .header("content-type", "application/json")
            .bytes(wire(messages.last().unwrap())),
        Some(messages) => messages
            .iter()
            .fold(Reply::sse(), |reply, message| reply.bytes(format!("data: {}\r\n\r\n", wire(message)))),
    };
    match holder {
        Some(holder) => reply.header("mcp-session-id", holder),
        None => reply,
    }
}

fn wire(message: &Value) -> String {
    message.to_string().replace("HALF", r"\ud83d")
}

async fn over_stdio(socket: TcpStream, state: Arc<Mutex<State>>) {
    if state.lock().down {
        return;
    }
    state.lock().open_relays += 1;
    let (input, mut output) = socket.into_split();
    let mut lines = BufReader::new(input).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        let message: Value = serde_json::from_str(&line).unwrap();
        let Some(messages) = state.lock().answer(&message) else { break };
        if let Some(seconds) = message["params"]["arguments"]["busy_secs"].as_u64() {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
        }
        let lines: String = messages.iter().map(|message| wire(message) + "\n").collect();
        drop(output.write_all(lines.as_bytes()).await);
    }
    state.lock().open_relays -= 1;
}

impl State {
    /// What the server sends in return, or `None` if it dies.
    fn answer(&mut self, message: &Value) -> Option<Vec<Value>> {
        self.received.push(message.clone());
        let reply = |field: &str, value: Value| json!({"jsonrpc": "2.0", "id": message["id"], field: value});
        let notice =
            |method: &str, params: Value| json!({"jsonrpc": "2.0", "method": method, "params": params});
        let params = &message["params"];
        let mut out = Vec::new();
        match text(&message["method"]) {
            "initialize" if !self.modern => {
                let about = json!({
                    "protocolVersion": "2025-06-18",
                    "capabilities": {"tools": {"listChanged": true}},
                    "serverInfo": {"name": "fake", "version": "1"},
                    "instructions": self.instructions,
                });
                out.push(reply("result", about));
            }
            "server/discover" if self.modern => {
                let about = json!({
                    "resultType": "complete", "ttlMs": 0, "cacheScope": "private",
                    "supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}},
                });
                out.push(reply("result", about));
            }
            "tools/list" => {
                let start = params["cursor"].as_str().map_or(0, |cursor| cursor.parse().unwrap());
                let page: Vec<_> = self.tools.iter().skip(start).take(PAGE).collect();
                let next = (start + PAGE < self.tools.len()).then(|| (start + PAGE).to_string());
                let next = next.as_deref().or(self.last_cursor);
                out.push(reply("result", json!({"tools": page, "nextCursor": next})));
            }
            "tools/call" if params["arguments"]["die"] == true => return None,
            "tools/call" => {
                let (script, token) = (&params["arguments"], &params["_meta"]["progressToken"]);
                let total = script["progress"].as_u64().unwrap_or(0);
                out.extend((1..=total).map(|step| {
                    let message = format!("step {step}");
                    let report =
                        json!({"progressToken": token, "progress": step, "total": total, "message": message});
                    notice("notifications/progress", report)
                }));
                if let Some(tools) = self.next_tools.take() {
                    self.tools = tools;
                    out.push(notice("notifications/tools/list_changed", json!({})));
                }
                let is_answered = params["inputResponses"].is_object() || params["requestState"].is_string();
                let script = script.get("then").filter(|_| is_answered).unwrap_or(script);
                out.extend(
                    ["result", "error"].iter().filter_map(|key| Some(reply(key, script.get(key)?.clone()))),
                );
            }
            _ if message["id"].is_null() => {}
            _ => out.push(reply("error", json!({"code": -32601, "message": "no such method"}))),
        }
        Some(out)
    }
}
