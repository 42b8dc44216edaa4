//! A model as it was at one call: all that shaped the request, and nothing that could reach the provider.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Target;
use crate::{
    config::{self, InputType},
    domain::{Attachment, Effort, Role, split_model, to_stored},
    provider::{
        Encoding, Model, ModelRequest, ModelStream,
        anthropic::Anthropic,
        chat::Chat,
        gate::Gate,
        gemini::Gemini,
        responses::Responses,
        transport::{self, is_reachable},
        wire::{Media, Origin, Wire},
    },
};

#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedModel {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_output_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Vec<InputType>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<Vec<Effort>>,
    encoding: Encoding,
}

impl RecordedModel {
    pub fn of(Target { id, client, facts, .. }: &Target) -> Self {
        Self {
            id: id.clone(),
            max_output_tokens: facts.max_output_tokens,
            input: facts.input.clone(),
            reasoning: facts.reasoning.clone(),
            encoding: client.encoding(),
        }
    }

    /// A target from which the request can be built again. It cannot be called.
    pub fn target(&self) -> Target {
        let Self { id, max_output_tokens, input, reasoning, .. } = self.clone();
        let (provider, name) = split_model(&self.id);
        Target {
            id,
            provider: provider.into(),
            name: name.into(),
            client: Arc::new(self.clone()),
            gate: Gate::without_limits(),
            max_retries: 0,
            credential: None,
            facts: config::Model { max_output_tokens, input, reasoning, ..config::Model::default() },
            notice: None,
        }
    }

    /// `echo` is sent nothing, so what it was given is shown as Chat Completions.
    pub fn body(&self, request: &ModelRequest<'_>) -> Vec<u8> {
        self.wire().unwrap_or_else(|| Box::new(Chat::Other)).body(self, request)
    }

    fn wire(&self) -> Option<Box<dyn AnyWire>> {
        fn read<W: Wire>(Encoding { protocol, wire, .. }: &Encoding) -> Option<Box<dyn AnyWire>> {
            if protocol == W::NAME { Some(Box::new(W::deserialize(wire).ok()?)) } else { None }
        }
        let readers = [read::<Chat>, read::<Responses>, read::<Anthropic>, read::<Gemini>];
        readers.iter().find_map(|read| read(&self.encoding))
    }
}

impl Model for RecordedModel {
    fn stream(&self, _: &ModelRequest<'_>) -> ModelStream {
        unreachable!("a recorded model is never called")
    }

    fn takes(&self, role: Role, attachment: &Attachment) -> bool {
        is_reachable(attachment, self.encoding.claude_on)
            && self.wire().is_none_or(|wire| wire.carries(role, attachment))
    }
}

/// A [`Wire`] without the type of its decoder.
trait AnyWire {
    fn carries(&self, role: Role, attachment: &Attachment) -> bool;
    fn body(&self, model: &RecordedModel, request: &ModelRequest<'_>) -> Vec<u8>;
}

impl<W: Wire> AnyWire for W {
    fn carries(&self, role: Role, attachment: &Attachment) -> bool {
        self.takes(role, Media(attachment))
    }

    fn body(&self, model: &RecordedModel, request: &ModelRequest<'_>) -> Vec<u8> {
        let (provider, name) = split_model(&model.id);
        let origin = Origin { provider: provider.into(), protocol: W::NAME, model: name.into() };
        to_stored(&transport::encode(self, &model.encoding, request, &origin).0.body)
    }
}
