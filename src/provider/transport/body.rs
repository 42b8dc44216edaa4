//! Makes a request's body: for a call, and again for whoever asks what that call was sent.

use serde_json::Value;

use super::{endpoint::claude, options};
use crate::{
    config::Vendor,
    provider::{
        Encoding, ModelRequest,
        wire::{Encoded, Origin, Wire},
    },
};

pub fn encode<W: Wire>(
    wire: &W,
    encoding: &Encoding,
    request: &ModelRequest<'_>,
    origin: &Origin,
) -> Encoded<W::Decoder> {
    let mut encoded = wire.encode(request, origin);
    if let Some(options) = request.provider_options {
        options::merge(&mut encoded.body, options);
    }
    apply_workarounds::<W>(&encoding.known, &mut encoded.body);
    match encoding.claude_on {
        Some(Vendor::Vertex) => claude::for_vertex(&mut encoded),
        Some(Vendor::Bedrock) => claude::for_bedrock(&mut encoded.body),
        _ => {}
    }
    apply_workarounds::<W>(&encoding.learned, &mut encoded.body);
    encoded
}

fn apply_workarounds<W: Wire>(names: &[String], body: &mut Value) {
    for workaround in names.iter().filter_map(|name| W::WORKAROUNDS.iter().find(|it| it.name() == *name)) {
        (workaround.apply)(body);
    }
}
