//! One node: wires the layers together, serves, and shuts down in order.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use tokio::{
    net::TcpListener,
    task::JoinSet,
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_util::sync::CancellationToken;

use crate::{
    agent::Runtime,
    config::Config,
    domain::{AgentDefinition, NodeId},
    http::{self, App},
    log::Log,
    service::{Service, credentials::Vault},
    store::{FromFile, Store},
    webhook,
    worker::Worker,
};

/// How long the last answers may take to leave. A client that has stopped reading gets no more than this.
const FINAL_FLUSH_TIMEOUT: Duration = Duration::from_millis(500);
/// How long a node that retires still takes the requests that were on their way to it.
const RETIREMENT_DELAY: Duration = Duration::from_secs(1);

pub struct Server {
    app: App,
    worker: Worker,
    runtime: Arc<Runtime>,
    vault: Vault,
    /// These run for as long as the node does.
    tasks: JoinSet<()>,
}

impl Server {
    pub async fn start(config: Arc<Config>, store: Store) -> Result<Self> {
        let key_names: Vec<&str> = config.auth.keys.iter().map(|key| key.owner.as_str()).collect();
        store.migrate(FromFile { key_names: &key_names, agents: &config.agents }).await?;
        let store = store.with_webhooks(config.webhooks.keys().cloned().collect());
        store.warm_up().await;
        let runtime = Arc::new(Runtime::start(config.clone())?);
        if config.agents.values().any(AgentDefinition::has_sandbox)
            && let Err(cause) = runtime.sandbox.check().await
        {
            // A sandbox elsewhere may just not have started yet.
            ensure!(config.sandbox.remote.is_some(), "an agent has `sandbox = true`, but {cause}");
            tracing::warn!(cause, "commands will wait for the sandbox");
        }
        runtime.knowledge.start(&store).await?;
        let node = NodeId::generate();
        let mut tasks = JoinSet::new();
        let vault = Vault::new(config.clone(), store.clone())?;
        runtime.toolbox.set_token_source(Arc::new(vault.clone()));
        let log = Log::start(store.clone(), node, runtime.memory.clone(), &mut tasks);
        let worker = Worker::new(node, store.clone(), log.clone(), runtime.clone());
        let service =
            Service::new(store.clone(), log.clone(), worker.clone(), runtime.clone(), vault.clone());
        service.store_folder_skills().await?;
        service.load_access().await?;
        worker.start(service.clone(), &mut tasks).await.context("cannot take out a lease")?;
        tasks.spawn(service.clone().follow_access_changes());
        tasks.spawn(runtime.knowledge.clone().index_files(store.clone(), node));
        webhook::start(&config, &store, &mut tasks)?;
        Ok(Self {
            app: App::new(config, service, log, runtime.memory.clone())?,
            worker,
            runtime,
            vault,
            tasks,
        })
    }

    /// Serves until `stop`, and then drains. After `retire`, it leaves the listener to another node, and stops by itself
    /// once its runs have ended.
    pub async fn serve(
        self,
        listener: Arc<TcpListener>,
        retire: CancellationToken,
        stop: CancellationToken,
    ) -> Result<()> {
        let Self { app, worker, runtime, vault, mut tasks } = self;
        // Accepting goes on through the drain, to say that this node is not ready.
        tasks.spawn(http::accept(listener, app.clone(), retire.clone()));
        let retired = async {
            retire.cancelled().await;
            sleep(RETIREMENT_DELAY).await;
            worker.finish_runs().await;
        };
        tokio::select! {
            () = stop.cancelled() => {}
            () = retired => {}
            // Without its writer or heartbeat a node must exit, or it might keep runs that it cannot advance.
            Some(ended) = tasks.join_next() => bail!("a background task has ended: {ended:?}"),
        }

        let window = app.config.server.drain;
        tracing::info!(seconds = window.as_secs_f64(), "draining");
        let deadline = Instant::now() + window;
        worker.drain(window).await;
        timeout_at(deadline, vault.drain()).await.ok();
        app.log.close();
        app.in_flight.close();
        if retire.is_cancelled() {
            // An upload or an export that is under way may take its time.
            stop.run_until_cancelled(app.in_flight.wait()).await;
        }
        let flush = async { tokio::join!(app.in_flight.wait(), runtime.toolbox.stop()) };
        timeout(FINAL_FLUSH_TIMEOUT.min(window / 10), flush).await.ok();
        tasks.shutdown().await;
        runtime.sandbox.stop();
        Ok(())
    }
}
