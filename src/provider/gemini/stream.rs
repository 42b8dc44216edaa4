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
        wire::{Answer, Decoder, Failure, Flow, PartIndex, elements, object, remove, string},
    },
};

#[derive(Default)]
pub struct Candidates {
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

impl Decoder for Candidates {
    fn event(&mut self, json: &[u8], answer: &mut Answer) -> Result<Flow, ModelError> {
        let chunk: Chunk = serde_json::from_slice(json)?;
        // A continuation has to give its own reason for stopping.
        self.stop.take_if(|_| std::mem::take(&mut self.resumed));
        if let Some(error) = chunk.error {
            return Err(Failure::in_stream(&error));
        }
        if chunk.prompt_feedback.is_some_and(|feedback| string(&feedback, "blockReason").is_some()) {
            self.stop = Some(StopReason::ContentFilter);
        }
        let first =
            chunk.candidates.into_iter().flatten().find(|candidate| candidate.index.unwrap_or(0) == 0);
        let read = first.map_or(Ok(()), |candidate| self.candidate(candidate, answer));
        if let Some(counts) = chunk.usage_metadata {
            answer.usage(counts.into());
        }
        read.map(|()| Flow::More)
    }

    fn end(&mut self, _: bool, answer: &mut Answer) -> Result<StopReason, ModelError> {
        let stop = self.stop.ok_or_else(ModelError::cut_off)?;
        self.close_call(false, answer);
        let grounding = Value::from(std::mem::take(&mut self.grounding));
        for chunk in elements(&grounding["groundingChunks"]) {
            let source = chunk.as_object().and_then(|kinds| kinds.values().next()).unwrap_or(chunk);
            answer.cite(string(source, "uri"), string(source, "title"), string(source, "text"));
        }
        let searched = !self.searched && !elements(&grounding["webSearchQueries"]).is_empty();
        let fetched = !self.url_context.is_empty();
        let url_context = std::mem::take(&mut self.url_context).into();
        for (used, tool, result) in
            [(searched, "google_search", grounding), (fetched, "url_context", url_context)]
        {
            if used {
                let slot = answer.open_builtin(tool);
                answer.builtin_result(slot, result);
            }
        }
        Ok(stop)
    }

    fn continuation(&mut self) -> Option<String> {
        let continues = std::mem::take(&mut self.continues);
        self.resumed = continues;
        self.continuation_token.take().filter(|_| continues)
    }
}

impl Candidates {
    fn candidate(&mut self, candidate: Candidate, answer: &mut Answer) -> Result<(), ModelError> {
        for part in candidate.content.and_then(|content| content.parts).into_iter().flatten() {
            self.part(part, answer)?;
        }
        for (kept, latest) in [
            (&mut self.grounding, candidate.grounding_metadata),
            (&mut self.url_context, candidate.url_context_metadata),
        ] {
            if let Some(latest) = latest.filter(|latest| !latest.is_empty()) {
                answer.charge(to_stored(&latest).len());
                kept.extend(latest);
            }
        }
        if let Some(metadata) = candidate.citation_metadata {
            for source in ["citationSources", "citations"].iter().flat_map(|key| elements(&metadata[key])) {
                answer.cite(string(source, "uri"), string(source, "title"), None);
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

    fn part(&mut self, part: WirePart, answer: &mut Answer) -> Result<(), ModelError> {
        let signature = part.thought_signature;
        answer.charge(signature.as_ref().map_or(0, String::len));
        let invocation = [
            ("executableCode", part.executable_code),
            ("codeExecutionResult", part.code_execution_result),
            ("toolCall", part.tool_call),
            ("toolResponse", part.tool_response),
        ];
        if let Some((kind, body)) = invocation.into_iter().find_map(|(kind, body)| Some((kind, *body?))) {
            self.builtin(kind, body, signature, answer);
            return Ok(());
        }
        if let Some(inline) = part.inline_data {
            let field = |key| string(&inline, key).map(str::to_owned);
            let file =
                Attachment { media_type: field("mimeType"), data: field("data"), ..Attachment::default() };
            answer.charge(to_stored(&inline).len());
            let is_image = file.media_type.as_ref().is_some_and(|kind| kind.starts_with("image/"));
            answer.push(if is_image { Part::Image(file) } else { Part::File(file) });
        }
        let text = part.text.unwrap_or_default();
        // A signature stays with exactly the text that it came with, so that text is a part by itself.
        let slot = match (part.function_call, part.thought == Some(true), signature.is_some()) {
            (Some(call), ..) => match self.call(*call, answer)? {
                Some(slot) => slot,
                None => return Ok(()),
            },
            (None, true, true) => answer.open_reasoning(),
            (None, true, false) => {
                let open = self.thought.filter(|slot| answer.last() == Some(*slot));
                *self.thought.insert(open.unwrap_or_else(|| answer.open_reasoning()))
            }
            (None, false, true) => answer.open_text(),
            (None, false, false) => {
                answer.text(text);
                return Ok(());
            }
        };
        answer.append(slot, text);
        if let Some(signature) = signature {
            answer.keep_reasoning(slot, object! {"thoughtSignature": signature});
        }
        Ok(())
    }

    /// Returns the call that the part belongs to, if any.
    fn call(&mut self, mut call: Value, answer: &mut Answer) -> Result<Option<PartIndex>, ModelError> {
        let arguments = remove(&mut call, "args").unwrap_or_else(|| json!({}));
        if let Some(name) = string(&call, "name") {
            self.close_call(true, answer);
            self.call = Some((answer.open_call(string(&call, "id").unwrap_or_default(), name), arguments));
        }
        let Some((slot, arguments)) = &mut self.call else { return Ok(None) };
        let slot = *slot;
        for fragment in elements(&call["partialArgs"]) {
            answer.charge(to_stored(fragment).len());
            partial_args::apply(arguments, fragment)
                .ok_or_else(|| ModelError::transient("the provider sent a malformed part of a call"))?;
        }
        if call["willContinue"] != true {
            self.close_call(true, answer);
        }
        Ok(Some(slot))
    }

    fn close_call(&mut self, whole: bool, answer: &mut Answer) {
        if let Some((slot, arguments)) = self.call.take() {
            answer.append(slot, arguments.to_string());
            answer.close_call(slot, whole);
        }
    }

    fn builtin(&mut self, kind: &str, body: Value, signature: Option<String>, answer: &mut Answer) {
        let tool = match string(&body, "toolType") {
            Some(tool) if tool.starts_with("GOOGLE_SEARCH") => "google_search".to_owned(),
            Some(tool) => tool.to_lowercase(),
            None => "code_execution".to_owned(),
        };
        self.searched |= tool == "google_search";
        let signed = signature.is_some();
        let mut part = object! {"thoughtSignature": signature};
        part[kind] = body.clone();
        answer.charge(to_stored(&part).len());

        let is_result = matches!(kind, "codeExecutionResult" | "toolResponse");
        let call = self.builtin.take().filter(|(slot, _)| is_result && answer.last() == Some(*slot));
        let (slot, call) =
            call.map_or_else(|| (answer.open_builtin(&tool), None), |(slot, call)| (slot, Some(call)));
        let input =
            call.as_ref().and_then(|call| call.get("executableCode").or(call.get("toolCall"))).cloned();
        let state = object! {"parts": call.into_iter().chain([part.clone()]).collect::<Value>()};
        if signed {
            answer.keep_reasoning(slot, state)
        } else {
            answer.keep(slot, state)
        }
        if is_result {
            answer.builtin_result(slot, object! {"input": input, "content": body});
        } else {
            self.builtin = Some((slot, part));
        }
    }
}
