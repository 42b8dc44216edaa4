//! Makes a request's body: for a call, and again for whoever asks what that call was sent.

use super::{endpoint::claude, options};
use crate::{
    config::Vendor,
    provider::{
        Encoding, ModelRequest,
        wire::{Encoded, Lacks, Loss, Origin, Wire},
    },
};

/// Returns the request, and a warning for each thing that the body lacks.
pub fn encode<W: Wire>(
    wire: &W,
    encoding: &Encoding,
    request: &ModelRequest<'_>,
    origin: &Origin,
) -> (Encoded<W::Decoder>, Vec<String>) {
    let mut lacks = Lacks::default();
    let mut encoded = wire.encode(request, origin, &mut lacks);
    if let Some(options) = request.provider_options {
        options::merge(&mut encoded.body, options);
    }
    let model = format!("{}/{}", origin.provider, origin.model);
    let mut warnings: Vec<String> =
        lacks.0.iter().map(|lack| format!("{lack}: {model} does not take it")).collect();
    for workaround in W::WORKAROUNDS.iter().filter(|it| request.workarounds.contains(&it.name())) {
        if (workaround.apply)(&mut encoded.body)
            && let Loss::Setting(lost) | Loss::State(lost) = workaround.loss
        {
            warnings.push(format!("{lost}: {model} refuses the request otherwise"));
        }
    }
    match encoding.claude_on {
        Some(Vendor::Vertex) => claude::for_vertex(&mut encoded),
        Some(Vendor::Bedrock) => claude::for_bedrock(&mut encoded.body),
        _ => {}
    }
    (encoded, warnings)
}
