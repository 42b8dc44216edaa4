//! A network that a test can break.

use std::{
    io,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream, UnixStream},
    sync::watch,
    task::JoinSet,
};
use tokio_util::{either::Either, task::AbortOnDropHandle};

use super::{Client, Database};

type Target = Either<Client, std::path::PathBuf>;

#[derive(Clone, Copy, Default)]
struct State {
    /// Raised to close the connections that are open.
    generation: u64,
    /// Raised to silence them for good.
    era: u64,
    stalled: bool,
    refusing: bool,
}

/// A TCP proxy on a port of its own.
pub struct Proxy {
    address: SocketAddr,
    state: Arc<watch::Sender<State>>,
    received: Arc<AtomicUsize>,
    _listener: AbortOnDropHandle<()>,
}

impl Proxy {
    /// In front of a node, which it follows through restarts. Use it with [`Client::via`].
    pub async fn to_node(node: &Client) -> Self {
        Self::start(Either::Left(node.clone())).await
    }

    /// In front of Postgres. Use it with [`Database::url_via`].
    pub async fn to_postgres(db: &Database) -> Self {
        Self::start(Either::Right(db.socket())).await
    }

    async fn start(target: Target) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let state = Arc::new(watch::Sender::new(State::default()));
        let receiver = state.subscribe();
        let received = Arc::new(AtomicUsize::new(0));
        let counter = received.clone();
        let accept = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((socket, _)) = listener.accept().await {
                if !receiver.borrow().refusing {
                    connections.spawn(relay(socket, target.clone(), receiver.clone(), counter.clone()));
                }
                while connections.try_join_next().is_some() {}
            }
        });
        Self { address, state, received, _listener: AbortOnDropHandle::new(accept) }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How much the far side has sent, over all connections.
    pub fn bytes_received(&self) -> usize {
        self.received.load(Ordering::Relaxed)
    }

    /// The connections that are open never pass anything on again, and never close. New ones work.
    pub fn strand(&self) {
        self.state.send_modify(|state| state.era += 1);
    }

    /// Closes the connections that are open. New ones work.
    pub fn cut(&self) {
        self.state.send_modify(|state| state.generation += 1);
    }

    /// Passes nothing on, and closes nothing, until [`Self::restore`].
    pub fn stall(&self) {
        self.state.send_modify(|state| state.stalled = true);
    }

    /// Closes every connection, new ones too, until [`Self::restore`].
    pub fn refuse(&self) {
        self.state.send_modify(|state| state.refusing = true);
        self.cut();
    }

    pub fn restore(&self) {
        self.state.send_modify(|state| (state.stalled, state.refusing) = (false, false));
    }
}

async fn relay(
    mut near: TcpStream,
    target: Target,
    mut state: watch::Receiver<State>,
    received: Arc<AtomicUsize>,
) -> io::Result<()> {
    let State { generation, era, .. } = *state.borrow();
    near.set_nodelay(true)?;
    let far = match target {
        Either::Left(node) => Either::Left(TcpStream::connect(node.address()).await?),
        Either::Right(socket) => Either::Right(UnixStream::connect(socket).await?),
    };
    let (from_near, to_near) = near.split();
    let (from_far, to_far) = tokio::io::split(far);
    let sent = AtomicUsize::new(0);
    tokio::select! {
        result = pump(from_near, to_far, state.clone(), era, &sent) => result,
        result = pump(from_far, to_near, state.clone(), era, &received) => result,
        _ = state.wait_for(|state| state.generation != generation) => Ok(()),
    }
}

async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    mut state: watch::Receiver<State>,
    era: u64,
    total: &AtomicUsize,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    loop {
        let length = from.read(&mut buffer).await?;
        if state.wait_for(|state| !state.stalled && state.era == era).await.is_err() || length == 0 {
            return Ok(());
        }
        total.fetch_add(length, Ordering::Relaxed);
        to.write_all(&buffer[..length]).await?;
    }
}
