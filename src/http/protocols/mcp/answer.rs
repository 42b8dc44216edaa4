//! A task's answer as the result of a tool call. It does no I/O.

use base64::{Engine, prelude::BASE64_STANDARD};
use rmcp::model::{CallToolResult, ContentBlock, Resource, ResourceContents};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    domain::{OutputFile, RunId, ThreadId, media, to_stored},
    service::tasks::Output,
};

/// A result's `structuredContent`.
#[derive(Serialize)]
pub struct Answer<'a> {
    pub output: &'a str,
    pub thread_id: ThreadId,
    pub run_id: RunId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_json: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<LinkedFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct LinkedFile {
    #[serde(flatten)]
    file: OutputFile,
    url: String,
    #[serde(skip)]
    bytes: Option<Vec<u8>>,
}

impl Answer<'_> {
    /// The content repeats the answer, since some clients show their model nothing else.
    pub fn into_result(self) -> CallToolResult {
        let structured = json!(self);
        let texts = self.error.as_deref().into_iter().chain([self.output]).filter(|text| !text.is_empty());
        let mut content = Vec::from_iter(texts.map(ContentBlock::text));
        content.extend(self.files.into_iter().flat_map(LinkedFile::into_blocks));
        content.push(ContentBlock::text(format!("thread_id: {}", self.thread_id)));
        let mut result = match self.error {
            Some(_) => CallToolResult::error(content),
            None => CallToolResult::success(content),
        };
        result.structured_content = Some(structured);
        result
    }
}

impl LinkedFile {
    pub fn new(Output { file, bytes }: Output, base_url: &str) -> Self {
        Self { url: format!("{base_url}{}", file.url()), file, bytes }
    }

    /// A link, which has the file's name, and then the bytes if they are at hand.
    fn into_blocks(self) -> impl Iterator<Item = ContentBlock> {
        let Self { file, url, bytes } = self;
        let link =
            Resource::new(&url, file.filename).with_mime_type(&file.media_type).with_size(file.size as u64);
        let content = bytes.map(|bytes| embed(&bytes, file.media_type, url));
        [ContentBlock::resource_link(link)].into_iter().chain(content)
    }
}

fn embed(bytes: &[u8], media_type: String, url: String) -> ContentBlock {
    // Clients pass images on to their models.
    if media::COMMON_IMAGES.contains(&media_type.as_str()) {
        return ContentBlock::image(BASE64_STANDARD.encode(bytes), media_type);
    }
    let contents = match str::from_utf8(bytes) {
        // Escaping can make a text several times as long.
        Ok(text) if media::is_text(&media_type) && to_stored(&text).len() <= bytes.len() * 3 / 2 + 64 => {
            ResourceContents::text(text, url)
        }
        _ => ResourceContents::blob(BASE64_STANDARD.encode(bytes), url),
    };
    ContentBlock::resource(contents.with_mime_type(media_type))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        domain::{FileId, elements},
        service::segment::tests::logs::seeded,
    };

    fn result(output: &str, error: Option<&str>, files: Vec<LinkedFile>) -> Value {
        let answer = Answer {
            output,
            thread_id: ThreadId::generate(),
            run_id: RunId::generate(),
            output_json: None,
            files,
            error: error.map(String::from),
        };
        json!(answer.into_result())
    }

    fn file(media_type: &str, bytes: Option<&[u8]>) -> LinkedFile {
        let file = OutputFile {
            id: FileId::generate(),
            path: "outputs/a".into(),
            filename: "a".into(),
            media_type: media_type.into(),
            size: 1,
        };
        LinkedFile::new(Output { file, bytes: bytes.map(Vec::from) }, "https://agents.example")
    }

    #[test]
    fn the_content_has_the_error_the_answer_and_the_thread() {
        for (output, error, expected) in [
            ("Oslo", None, vec!["Oslo"]),
            ("", None, vec![]),
            ("", Some("It failed."), vec!["It failed."]),
            ("Os", Some("It was cut off."), vec!["It was cut off.", "Os"]),
        ] {
            let result = result(output, error, vec![]);
            let structured = &result["structuredContent"];
            let thread = format!("thread_id: {}", structured["thread_id"].as_str().unwrap());
            let texts = elements(&result["content"]).iter().map(|block| block["text"].as_str().unwrap());
            assert_eq!(Vec::from_iter(texts), [expected, vec![&thread]].concat());
            assert_eq!(result["isError"], error.is_some());
            assert_eq!(structured["output"], output);
            assert_eq!(structured.get("error").and_then(Value::as_str), error);
            assert_eq!(structured.get("files"), None);
        }
    }

    #[test]
    fn a_file_is_linked_and_embedded_in_the_form_that_suits_it() {
        for (media_type, bytes, embedded_at) in [
            ("image/png", Some(&b"png"[..]), Some("/data")),
            ("text/csv", Some(b"a,b\n"), Some("/resource/text")),
            ("text/csv", Some(b"\xff"), Some("/resource/blob")),
            ("text/plain", Some(&[0; 100]), Some("/resource/blob")),
            ("application/pdf", Some(b"%PDF"), Some("/resource/blob")),
            ("text/csv", None, None),
        ] {
            let result = result("", None, vec![file(media_type, bytes)]);
            let content = elements(&result["content"]);
            assert_eq!(content[0]["type"], "resource_link");
            assert_eq!(content[0]["uri"], result["structuredContent"]["files"][0]["url"]);
            match embedded_at {
                Some(pointer) => assert!(content[1].pointer(pointer).is_some(), "{result}"),
                None => assert_eq!(content.len(), 2),
            }
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn an_embedded_file_keeps_its_bytes_and_grows_by_half_at_most(
            bytes in prop_oneof![any::<Vec<u8>>(), "[\\x00\"a\\né]{0,400}".prop_map(String::into_bytes)],
        ) {
            let resource = &json!(embed(&bytes, "text/plain".into(), "url".into()))["resource"];
            let sent = resource.get("text").unwrap_or(&resource["blob"]);
            let received = match resource["text"].as_str() {
                Some(text) => text.into(),
                None => BASE64_STANDARD.decode(sent.as_str().unwrap()).unwrap(),
            };
            prop_assert!(to_stored(sent).len() <= bytes.len() * 3 / 2 + 64);
            prop_assert_eq!(received, bytes);
        }
    }
}
