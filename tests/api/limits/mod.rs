//! Each limit: what is just inside it works, and what is past it is refused at once, by name.

mod bodies;
mod connections;
mod fan_out;
mod growing_runs;
mod lists;
mod memory;
mod requests_memory;
mod runs;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::*;

/// Sends the start of a request, and no more.
async fn begin(client: &Client, text: &str) -> TcpStream {
    let mut socket = TcpStream::connect(client.address()).await.unwrap();
    socket.write_all(text.as_bytes()).await.unwrap();
    socket
}

fn post_head(framing: &str) -> String {
    format!("POST /v1/threads HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{framing}\r\n\r\n")
}

/// All that the server sends until it closes the connection.
async fn answer(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    within("the server to close the connection", socket.read_to_end(&mut bytes)).await.ok();
    String::from_utf8(bytes).unwrap()
}
