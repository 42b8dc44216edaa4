//! The items of Responses: their ids, stored messages as items, and lists of them.

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::IntoParams;

use crate::{
    domain::{BlockId, Citation, FileId, Message, Part, Role, Thread},
    http::{
        App,
        error::{ApiError, ApiResult},
        protocols::attachment::data_url,
    },
    service::Caller,
};

#[derive(Serialize)]
pub struct ResponseItem {
    #[serde(flatten)]
    pub body: ItemBody,
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ItemBody {
    Message { role: Role, content: Vec<Content> },
    Reasoning { summary: Vec<Content> },
    FunctionCall { call_id: String, name: String, arguments: String },
    FunctionCallOutput { call_id: String, output: String },
    CustomToolCall { call_id: String, name: String, input: String },
    McpApprovalRequest { server_label: &'static str, name: String, arguments: String },
    FileSearchCall { queries: [String; 1], results: Option<Vec<FileSearchResult>> },
}

/// It is read from a source in the result of `search_knowledge`, which has no attributes.
#[derive(Serialize, Deserialize)]
pub struct FileSearchResult {
    file_id: FileId,
    #[serde(alias = "title")]
    filename: String,
    score: f64,
    text: String,
    #[serde(default)]
    attributes: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Content {
    InputText { text: String },
    InputImage(FileFields),
    InputFile(FileFields),
    OutputText { text: String, annotations: Vec<Annotation>, logprobs: [(); 0] },
    SummaryText { text: String },
}

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Annotation {
    /// A file that the run has made.
    FilePath {
        file_id: FileId,
        index: usize,
        filename: String,
    },
    /// `page` and `text` are our own additions.
    FileCitation {
        file_id: FileId,
        filename: String,
        index: usize,
        page: Option<u32>,
        text: Option<String>,
    },
    UrlCitation {
        url: String,
        title: String,
        start_index: usize,
        end_index: usize,
    },
}

impl Annotation {
    /// The protocol has no form for a source with neither a file nor a URL.
    pub fn of_citation(citation: Citation) -> Option<Self> {
        let Citation { url, title, text, file_id, page, start_index, end_index, .. } = citation;
        let start_index = start_index.unwrap_or(0);
        let end_index = end_index.unwrap_or(0);
        match (file_id, url) {
            (Some(file_id), _) => Some(Self::FileCitation {
                file_id,
                filename: title.unwrap_or_default(),
                index: start_index,
                page,
                text,
            }),
            (None, Some(url)) => Some(Self::UrlCitation {
                title: title.unwrap_or_else(|| url.clone()),
                url,
                start_index,
                end_index,
            }),
            (None, None) => None,
        }
    }
}

#[derive(Default, Serialize)]
pub struct FileFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_id: Option<FileId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    image_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_data: Option<String>,
}

/// The status of an item or of a response.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Queued,
    #[default]
    InProgress,
    Completed,
    Incomplete,
    Cancelled,
    Failed,
}

impl ItemBody {
    pub fn into_item(self, id: String, status: Option<Status>) -> ResponseItem {
        ResponseItem { body: self, id, status, namespace: None }
    }
}

impl Content {
    pub fn output_text(text: String) -> Self {
        Self::OutputText { text, annotations: vec![], logprobs: [] }
    }

    fn of_part(part: &Part, role: Role) -> Option<Self> {
        Some(match part {
            Part::Text { text, .. } if role == Role::Assistant => Self::output_text(text.clone()),
            Part::Text { text, .. } => Self::InputText { text: text.clone() },
            Part::Image(image) => Self::InputImage(FileFields {
                detail: Some("auto"),
                file_id: image.file_id,
                image_url: data_url(image).or_else(|| image.url.clone()),
                ..FileFields::default()
            }),
            Part::File(file) => Self::InputFile(FileFields {
                file_id: file.file_id,
                filename: file.filename.clone(),
                file_url: file.url.clone(),
                file_data: data_url(file),
                ..FileFields::default()
            }),
            _ => return None,
        })
    }
}

/// An item's id holds its message's position, and so also serves as a cursor.
pub fn of_message(message: &Message) -> Vec<ResponseItem> {
    let id = |prefix: &str, index: usize| format!("{prefix}_{}_{}_{index}", message.id, message.block_id.0);
    let body = &message.body;
    if let Some(call_id) = body.tool_call_id.clone() {
        let output = ItemBody::FunctionCallOutput { call_id, output: message.content.clone() };
        return vec![output.into_item(id("fco", 0), Some(Status::Completed))];
    }
    let mut items = Vec::new();
    let mut content = Vec::from_iter(body.parts.iter().filter_map(|part| Content::of_part(part, body.role)));
    if let Some(Content::OutputText { annotations, .. }) = content.first_mut() {
        annotations.extend(body.citations.iter().cloned().filter_map(Annotation::of_citation));
    }
    if !content.is_empty() {
        let status = if body.incomplete { Status::Incomplete } else { Status::Completed };
        items.push(ItemBody::Message { role: body.role, content }.into_item(id("msg", 0), Some(status)));
    }
    for (call, index) in body.tool_calls().zip(1..) {
        let arguments = json!(call.arguments).to_string();
        let call = ItemBody::FunctionCall { call_id: call.id.clone(), name: call.name.clone(), arguments };
        items.push(call.into_item(id("fc", index), Some(Status::Completed)));
    }
    items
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
    ) -> ApiResult<Json<ItemList>> {
        let newest_first = self.order.as_deref() != Some("asc");
        let limit = self.limit.unwrap_or(20).clamp(1, 100);
        // The page starts at the message that `after` is in, since that may have further items.
        let from = self.after.as_deref().and_then(position_of).map(|BlockId(position)| position.min(length));
        let beyond = BlockId(if newest_first { from.unwrap_or(length) + 1 } else { from.unwrap_or(1) - 1 });
        let mut page =
            app.service.list_messages(caller, thread, Some(beyond), newest_first, limit as i64 + 1).await?;
        page.more &= newest_first || page.items.last().is_some_and(|last| last.block_id.0 < length);
        page.items.retain(|message| message.block_id.0 <= length);
        page.items.sort_by_key(|message| message.block_id);

        let mut items: Vec<ResponseItem> = page.items.iter().flat_map(of_message).collect();
        if newest_first {
            items.reverse();
        }
        if let Some(after) = &self.after {
            let unknown = || ApiError::invalid("after: must be the id of an item of this list");
            items.drain(..=items.iter().position(|item| item.id == *after).ok_or_else(unknown)?);
        }
        let more = page.more || items.len() > limit;
        items.truncate(limit);
        Ok(list(items, more))
    }
}

#[derive(Serialize)]
#[serde(tag = "object", rename = "list")]
pub struct ItemList {
    first_id: Option<String>,
    last_id: Option<String>,
    has_more: bool,
    data: Vec<ResponseItem>,
}

pub fn list(data: Vec<ResponseItem>, has_more: bool) -> Json<ItemList> {
    let id = |item: &ResponseItem| item.id.clone();
    Json(ItemList { first_id: data.first().map(id), last_id: data.last().map(id), has_more, data })
}

#[derive(Serialize)]
pub struct Deleted {
    pub id: String,
    pub object: &'static str,
    pub deleted: bool,
}
