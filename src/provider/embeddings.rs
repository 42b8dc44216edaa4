//! The two protocols for embeddings: OpenAI's, and Gemini's.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{ModelError, wire::Encoded};

pub struct EmbeddingRequest<'a> {
    /// The provider's own name for the model.
    pub model: &'a str,
    pub texts: &'a [String],
    /// Some models embed a query differently from the passages that it searches.
    pub is_query: bool,
}

pub struct Embeddings {
    /// One for each text, in their order, and all of one length.
    pub vectors: Vec<Vec<f32>>,
    pub tokens: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum EmbeddingProtocol {
    OpenAi,
    Gemini,
}

/// Either protocol's answer.
#[derive(Deserialize)]
struct EmbeddingResponse {
    #[serde(alias = "embeddings")]
    data: Vec<Vector>,
    #[serde(alias = "usageMetadata")]
    usage: Option<Tokens>,
}

#[derive(Deserialize)]
struct Vector {
    #[serde(alias = "values")]
    embedding: Vec<f32>,
    #[serde(default)]
    index: usize,
}

#[derive(Deserialize)]
struct Tokens {
    #[serde(alias = "promptTokenCount")]
    prompt_tokens: Option<u64>,
}

impl EmbeddingProtocol {
    pub fn encode(self, request: &EmbeddingRequest<'_>) -> Encoded<()> {
        let (path, body) = match self {
            Self::OpenAi => {
                (vec!["embeddings".into()], json!({"model": request.model, "input": request.texts}))
            }
            Self::Gemini => {
                let model = request.model.strip_prefix("models/").unwrap_or(request.model);
                let task = if request.is_query { "RETRIEVAL_QUERY" } else { "RETRIEVAL_DOCUMENT" };
                let of_text = |text| json!({"model": format!("models/{model}"), "content": {"parts": [{"text": text}]}, "taskType": task});
                let requests: Value = request.texts.iter().map(of_text).collect();
                (vec!["models".into(), format!("{model}:batchEmbedContents")], json!({"requests": requests}))
            }
        };
        Encoded { path, query: None, body, decoder: () }
    }
}

/// `count` is the number of texts that were sent.
pub fn decode(body: &[u8], count: usize) -> Result<Embeddings, ModelError> {
    let malformed = || ModelError::permanent("the provider's answer does not have one vector for each text");
    let EmbeddingResponse { mut data, usage } = serde_json::from_slice(body).map_err(|_| malformed())?;
    data.sort_by_key(|vector| vector.index);
    let vectors: Vec<Vec<f32>> = data.into_iter().map(|vector| vector.embedding).collect();
    if vectors.len() != count || vectors.iter().any(|it| it.is_empty() || it.len() != vectors[0].len()) {
        return Err(malformed());
    }
    Ok(Embeddings {
        vectors,
        tokens: usage.and_then(|usage| usage.prompt_tokens).filter(|tokens| *tokens > 0),
    })
}
