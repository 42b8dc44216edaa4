//! `remember`, `forget` and `search_memory`.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::prompt::show;
use crate::{
    builtin::{CallError, Output, RunContext},
    domain::{Memory, Room, ToolCall, ToolErrorCode, ToolSpec},
    store::{Store, add_memory, remove_memory},
    tool::{ToolFailure, cut_to_limit},
};

const SEARCH_RESULTS: i64 = 10;

pub static SPECS: LazyLock<[ToolSpec; 3]> = LazyLock::new(|| {
    let tool = |name: &str, description: &str, argument: &str, about_argument: &str| ToolSpec {
        name: name.into(),
        description: description.into(),
        parameters: json!({
            "type": "object",
            "properties": {argument: {"type": "string", "description": about_argument}},
            "required": [argument],
        }),
    };
    [
        tool(
            "remember",
            "Saves a note for later conversations with this user, such as a lasting fact or preference. \
             To correct a note, forget it and remember the new text.",
            "text",
            &format!("One fact that makes sense by itself, in at most {} characters", Memory::MAX_CHARS),
        ),
        tool("forget", "Deletes a saved note that is wrong or no longer wanted.", "id", "The note's id"),
        tool(
            "search_memory",
            "Searches all saved notes, of which you are shown only the latest. The best matches come first.",
            "query",
            "Words that the note may contain, in its language",
        ),
    ]
});

pub async fn call(store: &Store, run: &RunContext, call: &ToolCall) -> Result<Output, CallError> {
    let argument = |name| {
        let text = call.arguments.get(name).and_then(Value::as_str).unwrap_or_default();
        Memory::check(name, text).map(|()| text).map_err(CallError::invalid_arguments)
    };
    match call.name.as_str() {
        "remember" | "forget" if run.data_owner != run.owner => {
            let message = "a replay of another owner's run cannot change any notes";
            Err(CallError::Failed(ToolFailure::new(ToolErrorCode::Failed, message)))
        }
        "remember" => remember(store, run, argument("text")?).await,
        "forget" => forget(store, run, argument("id")?).await,
        _ => search(store, run, argument("query")?).await,
    }
}

async fn remember(store: &Store, run: &RunContext, text: &str) -> Result<Output, CallError> {
    let limit = run.config.limits.memories_per_owner;
    match store.room_for_memory(&run.owner, run.person.as_deref(), text, limit).await? {
        Room::Known(note) => Ok(Output::text(format!("Already saved as {}", note.id))),
        Room::Full => {
            let message = format!("the memory is full, at {limit} notes; forget one first");
            Err(CallError::Failed(ToolFailure::new(ToolErrorCode::Failed, message)))
        }
        Room::Free => {
            let note = Memory::new(run.owner.clone(), run.person.clone(), text.into(), Some(run.id));
            Ok(Output::text(format!("Saved as {}", note.id)).with(add_memory(&note)))
        }
    }
}

async fn forget(store: &Store, run: &RunContext, id: &str) -> Result<Output, CallError> {
    let unknown = || CallError::invalid_arguments("there is no note with that id; search_memory gives ids");
    let id = id.trim().parse().map_err(|_| unknown())?;
    let note = store.memory(&run.owner, id).await?;
    let note = note.filter(|note| note.user == run.person).ok_or_else(unknown)?;
    Ok(Output::text(format!("Forgot {id}")).with(remove_memory(&note)))
}

async fn search(store: &Store, run: &RunContext, query: &str) -> Result<Output, CallError> {
    let person = run.person.as_deref().unwrap_or_default();
    let notes =
        store.search_memories(&run.data_owner, Some(person), query, false, 0, SEARCH_RESULTS).await?.items;
    if notes.is_empty() {
        return Ok(Output::text("No note has any of these words."));
    }
    Ok(Output::text(cut_to_limit(show(&notes), run.config.limits.tool_result_bytes)))
}
