//! Accepts connections, and serves HTTP/1.1 on each.

use std::time::Duration;

use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::TcpListener;

use super::{App, router::router};

/// The most that a request's head may take, and about the most that waits for a client that does not read.
const BUFFER_BYTES: usize = 64 * 1024;
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

pub async fn accept(listener: TcpListener, app: App) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(app.config.server.request_timeout)
        .max_buf_size(BUFFER_BYTES);
    let service = TowerToHyperService::new(router(app.clone()));
    let mut failing = false;
    loop {
        let room = app.capacity.connection().await;
        match listener.accept().await {
            Ok((socket, _)) => {
                failing = false;
                // The log's writer has done the batching; Nagle's algorithm would only add delay.
                socket.set_nodelay(true).ok();
                let connection = http.serve_connection(TokioIo::new(socket), service.clone());
                tokio::spawn(connection.map(|_| drop(room)));
            }
            // Most likely out of descriptors, which passes when a connection closes.
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!(%error, "cannot accept a connection");
                }
                tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
            }
        }
    }
}
