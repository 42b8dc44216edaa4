//! What every new run passes through, whether it comes from the REST API or from an adapter.

use tokio::time::timeout;

use super::{
    App,
    access::Caller,
    error::{ApiError, ApiResult},
};
use crate::{
    domain::{Input, InputPart, Run, RunSpec},
    store::NewRun,
};

const SMALL_INPUT_BYTES: usize = 1024 * 1024;

/// Checks a run against the configuration and the limits, and creates it.
pub async fn submit(app: &App, caller: &Caller, mut new: NewRun) -> ApiResult<Run> {
    if app.worker.is_draining() {
        return Err(ApiError::draining());
    }
    caller.ensure_may_start(&new.spec)?;
    new.spec.traceparent.clone_from(&caller.traceparent);
    app.worker.runtime().prepare(&mut new.spec)?;
    app.run_rate.admit(&caller.owner)?;
    match input_bytes(&new.spec) {
        ..=SMALL_INPUT_BYTES => Ok(app.worker.submit(new).await?),
        bytes => Box::pin(submit_large(app.clone(), new, bytes)).await,
    }
}

/// A run keeps its input in memory, so `active_runs` alone would let large ones use it all up.
async fn submit_large(app: App, new: NewRun, bytes: usize) -> ApiResult<Run> {
    let room = timeout(app.config.server.request_timeout, app.capacity.input(bytes)).await;
    let room = room.map_err(|_| ApiError::no_room_for_body())?;
    let run = app.worker.submit(new).await?;
    let (key, id) = (run.key(), run.id);
    tokio::spawn(async move {
        app.log.wait(key, id, Run::is_settled).await.ok();
        drop(room);
    });
    Ok(run)
}

fn input_bytes(spec: &RunSpec) -> usize {
    let of_part = |part: &InputPart| match part {
        InputPart::Text { text } => text.len(),
        InputPart::Image(file) | InputPart::File(file) => {
            file.data.iter().chain(&file.url).map(String::len).sum()
        }
    };
    let input = match &spec.input {
        Some(Input::Text(text)) => text.len(),
        Some(Input::Parts(parts)) => parts.iter().map(of_part).sum(),
        None => 0,
    };
    input + spec.instructions.as_ref().map_or(0, String::len)
}
