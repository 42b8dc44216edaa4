//! `search_knowledge`, which searches the run's vector stores. Its result has sources, as an HTTP or MCP tool's may.

use std::sync::LazyLock;

use futures_util::future::BoxFuture;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Builtin, CallError, Output, RunContext};
use crate::{
    config::Config,
    domain::{
        FileId, ToolCall, ToolSpec,
        knowledge::{SEARCH_KNOWLEDGE, check_query},
        to_stored,
    },
    knowledge::{Found, Hit, Payer, Query},
    store::Store,
};

const USUAL_RESULTS: usize = 8;

static SPECS: LazyLock<[ToolSpec; 1]> = LazyLock::new(|| {
    [ToolSpec {
        name: SEARCH_KNOWLEDGE.into(),
        description: "Searches the documents that you have been given, and returns the best passages. Search before you \
                      answer anything that they may cover. If nothing fits, try other words."
            .into(),
        parameters: json!({
            "type": "object",
            "properties": {"query": {"type": "string", "description": "A question or key words, in the documents' language"}},
            "required": ["query"],
        }),
    }]
});

#[derive(Serialize)]
struct SearchOutput<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    sources: Vec<Source<'a>>,
}

#[derive(Serialize)]
struct Source<'a> {
    title: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<i32>,
    text: &'a str,
    file_id: FileId,
    score: f64,
}

pub struct SearchKnowledge;

impl Builtin for SearchKnowledge {
    fn tools(&self) -> &[ToolSpec] {
        &*SPECS
    }

    fn call<'a>(
        &'a self,
        store: &'a Store,
        run: &'a RunContext,
        call: &'a ToolCall,
    ) -> BoxFuture<'a, Result<Output, CallError>> {
        Box::pin(search(store, run, call))
    }

    fn runs_in_replay(&self, _: &Config) -> bool {
        true
    }
}

async fn search(store: &Store, run: &RunContext, call: &ToolCall) -> Result<Output, CallError> {
    let text = call.arguments.get("query").and_then(Value::as_str).unwrap_or_default();
    check_query(text).map_err(CallError::invalid_arguments)?;
    let options = run.file_search.as_ref().map(|search| &search.options);
    let filter = options.and_then(|options| options.filter.as_ref());
    let of_request = run.file_search.iter().flat_map(|search| &search.stores).map(|id| (*id, filter));
    let query = Query {
        text,
        stores: run.stores.iter().map(|id| (*id, None)).chain(of_request).collect(),
        max_results: options.and_then(|options| options.max_results).unwrap_or(USUAL_RESULTS),
        least_score: options.and_then(|options| options.least_score).unwrap_or(0.0),
        weights: options.and_then(|options| options.weights),
        payer: Payer { owner: run.owner.clone(), agent: run.agent.clone() },
    };
    let Found { hits, warning } = run.knowledge.search(store, query).await?;

    let mut output = SearchOutput { warning, sources: Vec::new() };
    let mut bytes = 0;
    for Hit { found, score } in &hits {
        let source = Source {
            title: &found.filename,
            page: found.passage.page,
            text: found.passage.text.trim(),
            file_id: found.file_id,
            score: (score * 1000.0).round() / 1000.0,
        };
        bytes += to_stored(&source).len();
        if bytes > run.config.limits.tool_result_bytes && !output.sources.is_empty() {
            break;
        }
        output.sources.push(source);
    }
    Ok(Output::text(json!(output).to_string()))
}
