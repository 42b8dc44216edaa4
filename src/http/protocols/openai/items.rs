//! The items of Responses: their ids, stored messages as items, and lists of them.

use std::str::FromStr;

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::IntoParams;

use crate::{
    domain::{BlockId, Message, Part, Role, Thread},
    http::{
        App,
        error::{ApiError, ApiResult},
        protocols::attachment::data_url,
    },
    service::{Caller, Error},
};

/// Reads an id that ends in a UUID, such as `conv_…`.
pub fn uuid_after<Id: FromStr>(prefix: &str, id: &str, what: &'static str) -> ApiResult<Id> {
    Ok(id.strip_prefix(prefix).and_then(|uuid| uuid.parse().ok()).ok_or(Error::NotFound(what))?)
}

pub fn output_text(text: &str) -> Value {
    json!({"type": "output_text", "text": text, "annotations": [], "logprobs": []})
}

pub fn function_call(id: String, call_id: &str, name: &str, arguments: &crate::domain::Json) -> Value {
    json!({"type": "function_call", "id": id, "call_id": call_id, "name": name, "arguments": json!(arguments).to_string(), "status": "completed"})
}

/// An item's id holds its message's position, and so also serves as a cursor.
pub fn of_message(message: &Message) -> Vec<Value> {
    let id = |prefix: &str, index: usize| format!("{prefix}_{}_{}_{index}", message.id, message.block_id.0);
    let body = &message.body;
    if let Some(call_id) = &body.tool_call_id {
        return vec![
            json!({"type": "function_call_output", "id": id("fco", 0), "call_id": call_id, "output": message.content, "status": "completed"}),
        ];
    }
    let part = |part: &Part| match part {
        Part::Text { text, .. } if body.role == Role::Assistant => Some(output_text(text)),
        Part::Text { text, .. } => Some(json!({"type": "input_text", "text": text})),
        Part::Image(it) => Some(
            json!({"type": "input_image", "detail": "auto", "file_id": it.file_id, "image_url": data_url(it).or_else(|| it.url.clone())}),
        ),
        Part::File(it) => Some(
            json!({"type": "input_file", "file_id": it.file_id, "filename": it.filename, "file_url": it.url, "file_data": data_url(it)}),
        ),
        _ => None,
    };
    let mut content: Vec<Value> = body.parts.iter().filter_map(part).collect();
    content
        .iter_mut()
        .filter_map(Value::as_object_mut)
        .for_each(|part| part.retain(|_, value| !value.is_null()));
    let status = if body.incomplete { "incomplete" } else { "completed" };
    let text = (!content.is_empty()).then(|| json!({"type": "message", "id": id("msg", 0), "role": body.role, "status": status, "content": content}));
    let calls = body
        .tool_calls()
        .zip(1..)
        .map(|(call, index)| function_call(id("fc", index), &call.id, &call.name, &call.arguments));
    text.into_iter().chain(calls).collect()
}

/// The position of the message that an item is from.
pub fn position_of(item_id: &str) -> Option<BlockId> {
    item_id.split('_').nth(2)?.parse().ok().filter(|position| (1..i32::MAX).contains(position)).map(BlockId)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ItemQuery {
    /// The id of the item that the page follows.
    after: Option<String>,
    #[param(minimum = 1, maximum = 100, default = 20)]
    limit: Option<usize>,
    /// `desc`, the default, or `asc`.
    order: Option<String>,
}

impl ItemQuery {
    /// A page of the items of the thread's first `length` messages.
    pub async fn read(
        &self,
        app: &App,
        caller: &Caller,
        thread: &Thread,
        length: i32,
    ) -> ApiResult<Json<Value>> {
        let (newest_first, limit) =
            (self.order.as_deref() != Some("asc"), self.limit.unwrap_or(20).clamp(1, 100));
        // From the message that `after` is in, since that may have further items.
        let from = self.after.as_deref().and_then(position_of).map(|BlockId(position)| position.min(length));
        let beyond = BlockId(if newest_first { from.unwrap_or(length) + 1 } else { from.unwrap_or(1) - 1 });
        let mut page =
            app.service.list_messages(caller, thread, Some(beyond), newest_first, limit as i64 + 1).await?;
        page.more &= newest_first || page.items.last().is_some_and(|last| last.block_id.0 < length);
        page.items.retain(|message| message.block_id.0 <= length);
        page.items.sort_by_key(|message| message.block_id);

        let mut items: Vec<Value> = page.items.iter().flat_map(of_message).collect();
        if newest_first {
            items.reverse();
        }
        if let Some(after) = &self.after {
            let unknown = || ApiError::invalid("after: must be the id of an item of this list");
            items.drain(..=items.iter().position(|item| item["id"] == **after).ok_or_else(unknown)?);
        }
        let more = page.more || items.len() > limit;
        items.truncate(limit);
        Ok(list(items, more))
    }
}

pub fn list(items: Vec<Value>, has_more: bool) -> Json<Value> {
    let id = |item: Option<&Value>| item.map(|item| item["id"].clone());
    Json(
        json!({"object": "list", "first_id": id(items.first()), "last_id": id(items.last()), "has_more": has_more, "data": items}),
    )
}
