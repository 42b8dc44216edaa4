//! A response as an HTTP answer: streamed, waited for, or as it stands.

use async_stream::stream;
use serde_json::{Value, json};

use super::render::Rendering;
use crate::{
    domain::RunStatus,
    http::{
        App,
        capacity::StreamSlot,
        error::ApiResult,
        protocols::{
            openai::{
                error::server_error,
                output::{OutputReader, Pace},
            },
            translate::CUT_SHORT,
        },
        stream::sse,
    },
    service::{Error, responses::Response},
};

fn pace(response: &Response, otherwise: Pace) -> Pace {
    let format = response.settings.get("text").map(|text| &text["format"]["type"]);
    if format.is_some_and(|kind| kind != "text") { Pace::Last } else { otherwise }
}

/// Reads the response to its end, or without `wait` only as far as it has got.
pub async fn whole(app: &App, response: &Response, wait: bool) -> ApiResult<Value> {
    let head = if wait { i64::MAX } else { app.service.response_head(response).await? };
    let (mut output, mut rendering) =
        (OutputReader::new(app, response, pace(response, Pace::ByCall)), Rendering::new(response, u64::MAX));
    while !rendering.has_ended && output.seq < head {
        let pieces = output.next().await.ok_or(Error::Draining)?;
        pieces.into_iter().for_each(|piece| rendering.take(piece, output.usage));
    }
    if !rendering.has_ended && response.run.status == RunStatus::Queued {
        rendering.response["status"] = "queued".into();
    }
    Ok(rendering.into_response())
}

pub fn events(
    app: &App,
    slot: StreamSlot,
    response: &Response,
    first_wanted: u64,
) -> axum::response::Response {
    let (mut output, mut rendering) = (
        OutputReader::new(app, response, pace(response, Pace::Live)),
        Rendering::new(response, first_wanted),
    );
    let frames = stream! {
        loop {
            if !rendering.frames.is_empty() {
                yield std::mem::take(&mut rendering.frames).into();
            }
            if rendering.has_ended {
                break;
            }
            let Some(pieces) = output.next().await else {
                // It repeats the last sequence number, so that a client which resumes from there misses nothing.
                let (error, last) = (server_error("unavailable", CUT_SHORT), rendering.sequence.max(first_wanted) - 1);
                let event = json!({"type": "error", "sequence_number": last, "code": "unavailable", "message": CUT_SHORT, "param": null, "error": error});
                yield format!("event: error\ndata: {event}\n\n").into();
                break;
            };
            pieces.into_iter().for_each(|piece| rendering.take(piece, output.usage));
        }
    };
    sse::respond_bare(app, slot, frames)
}
