//! A proxy that makes Postgres seem far away. It has threads of its own, since tokio's timers round up to a
//! millisecond.

use std::{
    io::{self, Read, Write},
    net::Shutdown,
    os::unix::net::{UnixListener, UnixStream},
    path::Path,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tempfile::TempDir;
use url::Url;

pub struct Proxy {
    /// The database's URL, by way of the proxy.
    pub url: String,
    one_way: Arc<Mutex<Duration>>,
    _folder: TempDir,
}

impl Proxy {
    /// `database_url` names the folder of a Unix socket. There is no delay at first.
    pub fn start(database_url: &str) -> Result<Self> {
        let mut url = Url::parse(database_url)?;
        let socket = format!(".s.PGSQL.{}", url.port().context("no port")?);
        let (_, host) = url.query_pairs().find(|(key, _)| key == "host").context("no socket")?;
        let postgres = Path::new(&*host).join(&socket);
        let folder = tempfile::tempdir()?;
        let listener = UnixListener::bind(folder.path().join(socket))?;
        url.set_query(Some(&format!("host={}&sslmode=disable", folder.path().display())));

        let proxy = Self { url: url.into(), one_way: Arc::default(), _folder: folder };
        let one_way = proxy.one_way.clone();
        thread::spawn(move || {
            listener.incoming().try_for_each(|client| {
                let (client, server) = (client?, UnixStream::connect(&postgres)?);
                forward(client.try_clone()?, server.try_clone()?, one_way.clone());
                forward(server, client, one_way.clone());
                io::Result::Ok(())
            })
        });
        Ok(proxy)
    }

    pub fn set_round_trip(&self, round_trip: Duration) {
        *self.one_way.lock() = round_trip / 2;
    }
}

/// Each piece is due at a time of its own, so the delays overlap and do not limit the throughput.
fn forward(mut from: UnixStream, mut to: UnixStream, delay: Arc<Mutex<Duration>>) {
    let (sender, pieces) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            _ = sender.send((Instant::now() + *delay.lock(), buffer[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        _ = pieces.iter().try_for_each(|(due, piece)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&piece)
        });
        _ = to.shutdown(Shutdown::Both);
    });
}
