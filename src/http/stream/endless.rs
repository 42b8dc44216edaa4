//! Sends a stream that has no end straight to its socket.
//!
//! Such a stream is mostly idle, and no request can follow it. Hyper would keep 16 KiB of buffers for it, which is
//! several times all else that it holds.

use std::{
    io,
    pin::pin,
    time::{Duration, SystemTime},
};

use axum::{body::Body, http::response::Parts};
use bytes::Buf;
use futures_util::StreamExt;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_io_timeout::TimeoutWriter;

/// Marks such a response, as an extension.
#[derive(Clone)]
pub struct Endless;

/// `chunked` is for HTTP/1.1. In 1.0, a body ends with its connection.
pub fn head(response: &Parts, chunked: bool) -> Vec<u8> {
    let (version, coding) = if chunked { ("1.1", "transfer-encoding: chunked\r\n") } else { ("1.0", "") };
    let status = response.status;
    let date = httpdate::fmt_http_date(SystemTime::now());
    let mut head =
        format!("HTTP/{version} {status}\r\ndate: {date}\r\nconnection: close\r\n{coding}").into_bytes();
    for (name, value) in &response.headers {
        head.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    head.extend(b"\r\n");
    head
}

pub async fn send(
    socket: TcpStream,
    head: Vec<u8>,
    body: Body,
    chunked: bool,
    write_timeout: Duration,
) -> io::Result<()> {
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(write_timeout));
    let mut socket = pin!(socket);
    socket.write_all(&head).await?;
    drop(head);
    let mut body = body.into_data_stream();
    let mut ignored = [0; 16];
    loop {
        let data = tokio::select! {
            biased;
            data = body.next() => data.transpose().map_err(io::Error::other)?,
            read = socket.read(&mut ignored) => if read? == 0 { return Ok(()) } else { continue },
        };
        match data {
            Some(data) if !chunked || data.is_empty() => socket.write_all(&data).await?,
            Some(data) => {
                let size = format!("{:X}\r\n", data.len());
                socket.write_all_buf(&mut Buf::chain(size.as_bytes(), data).chain(&b"\r\n"[..])).await?;
            }
            None => return socket.write_all(if chunked { b"0\r\n\r\n" } else { b"" }).await,
        }
    }
}
