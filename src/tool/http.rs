//! HTTP tools: the arguments are POSTed as JSON, and a 2xx body is the result.

use std::{sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use reqwest::{Client, RequestBuilder, Response};

use super::{CallResult, Invocation, Runner, ToolFailure, cut_to_limit, endpoint::Endpoint};
use crate::domain::{Part, ToolErrorCode};

/// Beside all that is not ASCII. With `%` among them, two owners never share a header value.
const ESCAPED_IN_OWNER: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

#[derive(Clone)]
pub struct HttpTool {
    pub client: Client,
    pub endpoint: Arc<Endpoint>,
    pub timeout: Duration,
    pub result_bytes: usize,
}

impl Runner for HttpTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult> {
        let tool = self.clone();
        async move {
            let exchange = tokio::time::timeout(tool.timeout, tool.exchange(invocation));
            let body = exchange.await.map_err(|_| ToolFailure::timeout(tool.timeout))??;
            Ok(vec![Part::text(body)])
        }
        .boxed()
    }
}

impl HttpTool {
    async fn exchange(&self, invocation: Invocation) -> Result<String, ToolFailure> {
        let response = self.request(invocation).send().await.map_err(|error| {
            if error.is_connect() || error.is_builder() {
                let message = format!("could not reach the tool: {}", self.cause(error));
                ToolFailure::new(ToolErrorCode::Failed, message)
            } else {
                ToolFailure::unanswered(&self.cause(error))
            }
        })?;
        let status = response.status();
        let message = match self.read(response).await {
            Ok(body) if status.is_success() => return Ok(body),
            Ok(_) if status.is_redirection() => {
                format!("the tool answered {status}, and redirects are not followed")
            }
            Ok(body) if body.is_empty() => format!("the tool answered {status}"),
            Ok(body) => format!("the tool answered {status}: {}", self.endpoint.scrubber.hide(&body)),
            Err(error) => format!("the tool answered {status}, then broke off: {}", self.cause(error)),
        };
        Err(ToolFailure::new(ToolErrorCode::Failed, message))
    }

    fn request(&self, invocation: Invocation) -> RequestBuilder {
        let owner = utf8_percent_encode(&invocation.owner.0, ESCAPED_IN_OWNER);
        let request = self
            .client
            .post(self.endpoint.url.clone())
            .headers(self.endpoint.headers.clone())
            .header("Idempotency-Key", invocation.idempotency_key)
            .header("Runwire-Run-Id", invocation.run_id.to_string())
            .header("Runwire-Thread-Id", invocation.thread_id.to_string())
            .header("Runwire-Owner", owner.to_string())
            .json(&invocation.arguments);
        match invocation.traceparent {
            Some(traceparent) => request.header("traceparent", traceparent),
            None => request,
        }
    }

    /// Stops at the limit, so that an endless body costs neither memory nor time.
    async fn read(&self, mut response: Response) -> reqwest::Result<String> {
        let mut body = Vec::new();
        while body.len() <= self.result_bytes
            && let Some(chunk) = response.chunk().await?
        {
            body.extend_from_slice(&chunk);
        }
        Ok(cut_to_limit(String::from_utf8_lossy(&body).into_owned(), self.result_bytes))
    }

    fn cause(&self, error: reqwest::Error) -> String {
        self.endpoint.scrubber.hide(&format!("{:#}", anyhow::Error::from(error.without_url())))
    }
}
