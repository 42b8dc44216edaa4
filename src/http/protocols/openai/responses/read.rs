//! Reads a response: as a stream, to its end, or as far as it has got.

use super::{render::Rendering, wire::ResponseObject};
use crate::{
    domain::RunStatus,
    http::{
        App,
        capacity::StreamSlot,
        error::ApiResult,
        protocols::{
            openai::items::Status,
            translate::{self, Frames, Translator},
        },
    },
    service::{
        Caller, Error,
        responses::Response,
        segment::{Ending, Item, Segment, SegmentOptions, TextTiming},
    },
};

/// `timing` is for plain text. A structured answer always comes whole.
fn segment(app: &App, caller: &Caller, response: Response, timing: TextTiming) -> Segment {
    let format = response.settings.get("text").map(|text| &text["format"]["type"]);
    let timing = if format.is_some_and(|kind| kind != "text") { TextTiming::LastAnswer } else { timing };
    app.service.read_response(caller, response, SegmentOptions { timing, ..SegmentOptions::default() })
}

pub fn stream(
    app: &App,
    caller: &Caller,
    slot: StreamSlot,
    response: Response,
    first_wanted: u64,
) -> axum::response::Response {
    let rendering = Rendering::new((&response).into(), first_wanted);
    translate::respond(app, slot, segment(app, caller, response, TextTiming::AppendOnly), rendering)
}

pub async fn so_far(app: &App, caller: &Caller, response: Response) -> ApiResult<ResponseObject> {
    let last_seq = app.service.last_seq(&response.run).await?;
    up_to(app, caller, response, last_seq).await
}

/// Stops at the event `last_seq`, or at the response's end if that comes first.
pub async fn up_to(
    app: &App,
    caller: &Caller,
    response: Response,
    last_seq: i64,
) -> ApiResult<ResponseObject> {
    let mut rendering = Rendering::new((&response).into(), u64::MAX);
    let mut segment = segment(app, caller, response, TextTiming::WholeCalls);
    while segment.seq() < last_seq {
        let Some(items) = segment.next().await else { break };
        if let Some(Item::End(Ending::CutShort, _)) = items.last() {
            return Err(Error::Draining.into());
        }
        items.into_iter().for_each(|item| rendering.translate(item, &mut Frames::default()));
    }
    let mut object = rendering.into_response();
    if object.status == Status::InProgress && segment.run.status == RunStatus::Queued {
        object.status = Status::Queued;
    }
    Ok(object)
}
