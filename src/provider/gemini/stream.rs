//! Reads a Gemini stream. It has no closing event, and an error may follow a `finishReason`.

use serde_json::{Value, json};

use super::{
    chunk::{Candidate, Chunk, WirePart},
    partial_args,
};
use crate::{
    domain::{Attachment, Json, Part, StopReason, to_stored},
    provider::{
        ModelError,
        wire::{Decoder, Failure, Flow, PartIndex, ReplyBuilder, elements, object, remove, string},
    },
};

#[derive(Default)]
pub struct GeminiDecoder {
    stop: Option<StopReason>,
    /// The answer has reached the limit of one request, and is not finished.
    continues: bool,
    continuation_token: Option<String>,
    /// The next event is the first of a continuation.
    resumed: bool,
    thought: Option<PartIndex>,
    /// A call whose arguments are still arriving.
    call: Option<(PartIndex, Value)>,
    /// A built-in tool's call that awaits its result, with the part as it came.
    builtin: Option<(PartIndex, Value)>,
    /// A search was reported as a part, so its grounding is not a second one.
    searched: bool,
    grounding: Json,
    url_context: Json,
}

impl Decoder for GeminiDecoder {
    fn event(&mut self, json: &[u8], reply: &mut ReplyBuilder) -> Result<Flow, ModelError> {
        let chunk: Chunk = serde_json::from_slice(json)?;
        // A continuation has to give its own reason for stopping.
        if std::mem::take(&mut self.resumed) {
            self.stop = None;
        }
        if let Some(error) = chunk.error {
            return Err(Failure::in_stream(&error));
        }
        if chunk.prompt_feedback.is_some_and(|feedback| string(&feedback, "blockReason").is_some()) {
            self.stop = Some(StopReason::ContentFilter);
        }
        let first =
            chunk.candidates.into_iter().flatten().find(|candidate| candidate.index.unwrap_or(0) == 0);
        let read = first.map_or(Ok(()), |candidate| self.candidate(candidate, reply));
        if let Some(counts) = chunk.usage_metadata {
            reply.usage(counts.into());
        }
        read.map(|()| Flow::More)
    }

    fn end(&mut self, _: bool, reply: &mut ReplyBuilder) -> Result<StopReason, ModelError> {
        let stop = self.stop.ok_or_else(ModelError::cut_off)?;
        self.close_call(false, reply);
        let grounding = Value::from(std::mem::take(&mut self.grounding));
        for chunk in elements(&grounding["groundingChunks"]) {
            let source = chunk.as_object().and_then(|kinds| kinds.values().next()).unwrap_or(chunk);
            reply.cite(string(source, "uri"), string(source, "title"), string(source, "text"));
        }
        if !self.searched && !elements(&grounding["webSearchQueries"]).is_empty() {
            let part = reply.open_builtin("google_search");
            reply.builtin_result(part, grounding);
        }
        if !self.url_context.is_empty() {
            let part = reply.open_builtin("url_context");
            reply.builtin_result(part, std::mem::take(&mut self.url_context).into());
        }
        Ok(stop)
    }

    fn continuation(&mut self) -> Option<String> {
        let token = self.continuation_token.take();
        self.resumed = std::mem::take(&mut self.continues);
        if self.resumed { token } else { None }
    }
}

impl GeminiDecoder {
    fn candidate(&mut self, candidate: Candidate, reply: &mut ReplyBuilder) -> Result<(), ModelError> {
        for received in candidate.content.and_then(|content| content.parts).into_iter().flatten() {
            self.part(received, reply)?;
        }
        for (kept, latest) in [
            (&mut self.grounding, candidate.grounding_metadata),
            (&mut self.url_context, candidate.url_context_metadata),
        ] {
            if let Some(latest) = latest.filter(|latest| !latest.is_empty()) {
                reply.charge(to_stored(&latest).len());
                kept.extend(latest);
            }
        }
        if let Some(metadata) = candidate.citation_metadata {
            for source in ["citationSources", "citations"].iter().flat_map(|key| elements(&metadata[key])) {
                reply.cite(string(source, "uri"), string(source, "title"), None);
            }
        }
        self.continuation_token = candidate.continuation_token.or(self.continuation_token.take());
        self.stop = Some(match candidate.finish_reason.as_deref() {
            None | Some("" | "FINISH_REASON_UNSPECIFIED") => return Ok(()),
            Some("STOP") => StopReason::Stop,
            Some("MAX_TOKENS") => StopReason::Length,
            Some("CONTINUATION") => {
                self.continues = true;
                StopReason::Length
            }
            Some(reason @ "MISSING_THOUGHT_SIGNATURE") => {
                return Err(ModelError { retryable: false, refusal: true, ..ModelError::broken_off(reason) });
            }
            Some(reason) if reason.starts_with("MALFORMED") || reason.contains("TOOL_CALL") => {
                return Err(ModelError::broken_off(reason));
            }
            // Safety, recitation, a block list and their like.
            Some(_) => StopReason::ContentFilter,
        });
        Ok(())
    }

    fn part(&mut self, received: WirePart, reply: &mut ReplyBuilder) -> Result<(), ModelError> {
        let signature = received.thought_signature;
        reply.charge(signature.as_ref().map_or(0, String::len));
        let invocation = [
            ("executableCode", received.executable_code),
            ("codeExecutionResult", received.code_execution_result),
            ("toolCall", received.tool_call),
            ("toolResponse", received.tool_response),
        ];
        if let Some((kind, body)) = invocation.into_iter().find_map(|(kind, body)| Some((kind, *body?))) {
            self.builtin(kind, body, signature, reply);
            return Ok(());
        }
        if let Some(inline) = received.inline_data {
            let field = |key| string(&inline, key).map(str::to_owned);
            let file =
                Attachment { media_type: field("mimeType"), data: field("data"), ..Attachment::default() };
            reply.charge(to_stored(&inline).len());
            let is_image = file.media_type.as_ref().is_some_and(|kind| kind.starts_with("image/"));
            reply.push(if is_image { Part::Image(file) } else { Part::File(file) });
        }
        let text = received.text.unwrap_or_default();
        // A signature stays with exactly the text that it came with, so that text is a part by itself.
        let part = match (received.function_call, received.thought == Some(true), signature.is_some()) {
            (Some(call), ..) => match self.call(*call, reply)? {
                Some(part) => part,
                None => return Ok(()),
            },
            (None, true, true) => reply.open_reasoning(),
            (None, true, false) => {
                let open = self.thought.filter(|part| reply.last() == Some(*part));
                *self.thought.insert(open.unwrap_or_else(|| reply.open_reasoning()))
            }
            (None, false, true) => reply.open_text(),
            (None, false, false) => {
                reply.text(text);
                return Ok(());
            }
        };
        reply.append(part, text);
        if let Some(signature) = signature {
            reply.keep_reasoning(part, object! {"thoughtSignature": signature});
        }
        Ok(())
    }

    /// Returns the call that the part belongs to, if any.
    fn call(&mut self, mut call: Value, reply: &mut ReplyBuilder) -> Result<Option<PartIndex>, ModelError> {
        let arguments = remove(&mut call, "args").unwrap_or_else(|| json!({}));
        if let Some(name) = string(&call, "name") {
            self.close_call(true, reply);
            self.call = Some((reply.open_call(string(&call, "id").unwrap_or_default(), name), arguments));
        }
        let Some((part, arguments)) = &mut self.call else { return Ok(None) };
        let part = *part;
        for fragment in elements(&call["partialArgs"]) {
            reply.charge(to_stored(fragment).len());
            partial_args::apply(arguments, fragment)
                .ok_or_else(|| ModelError::transient("the provider sent a malformed part of a call"))?;
        }
        if call["willContinue"] != true {
            self.close_call(true, reply);
        }
        Ok(Some(part))
    }

    fn close_call(&mut self, whole: bool, reply: &mut ReplyBuilder) {
        if let Some((part, arguments)) = self.call.take() {
            reply.append(part, arguments.to_string());
            reply.close_call(part, whole);
        }
    }

    fn builtin(&mut self, kind: &str, body: Value, signature: Option<String>, reply: &mut ReplyBuilder) {
        let tool = match string(&body, "toolType") {
            Some(tool) if tool.starts_with("GOOGLE_SEARCH") => "google_search".to_owned(),
            Some(tool) => tool.to_lowercase(),
            None => "code_execution".to_owned(),
        };
        self.searched |= tool == "google_search";
        let signed = signature.is_some();
        let mut received = object! {"thoughtSignature": signature};
        received[kind] = body.clone();
        reply.charge(to_stored(&received).len());

        let is_result = matches!(kind, "codeExecutionResult" | "toolResponse");
        let call = self.builtin.take().filter(|(part, _)| is_result && reply.last() == Some(*part));
        let (part, call) = match call {
            Some((part, call)) => (part, Some(call)),
            None => (reply.open_builtin(&tool), None),
        };
        let input =
            call.as_ref().and_then(|call| call.get("executableCode").or(call.get("toolCall"))).cloned();
        let state = object! {"parts": call.into_iter().chain([received.clone()]).collect::<Value>()};
        if signed {
            reply.keep_reasoning(part, state)
        } else {
            reply.keep(part, state)
        }
        if is_result {
            reply.builtin_result(part, object! {"input": input, "content": body});
        } else {
            self.builtin = Some((part, received));
        }
    }
}
