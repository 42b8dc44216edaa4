//! The OTLP exporter, which the standard `OTEL_` variables turn on, and W3C trace context.

use std::{collections::HashMap, iter, sync::OnceLock, time::Duration};

use anyhow::{Context as _, ensure};
use opentelemetry::{Context, KeyValue, propagation::TextMapPropagator, trace::TracerProvider};
use opentelemetry_otlp::{OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT, WithHttpConfig};
use opentelemetry_sdk::{
    Resource,
    error::OTelSdkResult,
    propagation::TraceContextPropagator,
    trace::{SdkTracer, SdkTracerProvider, SpanData, SpanExporter},
};
use reqwest::blocking::{Client, ClientBuilder};
use url::Url;

use crate::{
    config::variable,
    outbound::{Scrubber, proxies},
};

const TRACEPARENT: &str = "traceparent";
/// With the default `drain_secs`, the exit stays inside the 10 s that `docker stop` allows.
const LAST_EXPORT_TIMEOUT: Duration = Duration::from_secs(1);

static TRACER: OnceLock<SdkTracer> = OnceLock::new();

pub(super) struct Flush(SdkTracerProvider);

impl Drop for Flush {
    fn drop(&mut self) {
        self.0.shutdown_with_timeout(LAST_EXPORT_TIMEOUT).ok();
    }
}

pub(super) fn init() -> anyhow::Result<Option<Flush>> {
    let endpoint = otlp_setting("ENDPOINT");
    let wanted = variable("OTEL_TRACES_EXPORTER").map_or(endpoint.is_some(), |names| names.contains("otlp"));
    if !wanted || variable("OTEL_SDK_DISABLED").is_some_and(|it| it.eq_ignore_ascii_case("true")) {
        return Ok(None);
    }
    ensure!(
        otlp_setting("PROTOCOL").is_none_or(|protocol| protocol == "http/protobuf"),
        "OTEL_EXPORTER_OTLP_PROTOCOL: only http/protobuf is supported, which collectors take on port 4318"
    );
    let url = endpoint
        .map(|url| Url::parse(&url))
        .transpose()
        .context("OTEL_EXPORTER_OTLP_ENDPOINT is not a URL")?;
    let exporter = Exporter {
        otlp: opentelemetry_otlp::SpanExporter::builder()
            .with_http()
            .with_http_client(client()?)
            .build()
            .context("cannot export spans")?,
        secrets: url.map(|url| Scrubber::for_request(&url, iter::empty())).unwrap_or_default(),
    };
    let provider =
        SdkTracerProvider::builder().with_resource(resource()).with_batch_exporter(exporter).build();
    TRACER.get_or_init(|| provider.tracer("runwire"));
    Ok(Some(Flush(provider)))
}

/// The exporter's own client would reach a collector on this machine through a proxy.
fn client() -> anyhow::Result<Client> {
    let timeout = otlp_setting("TIMEOUT").and_then(|millis| millis.parse().ok());
    let timeout = timeout.map_or(OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT, Duration::from_millis);
    let builder = proxies()?.into_iter().fold(Client::builder().timeout(timeout), ClientBuilder::proxy);
    // A blocking client cannot be built on a thread of the runtime.
    let built = std::thread::spawn(|| builder.build()).join();
    Ok(built.ok().context("cannot set up the exporter's client")??)
}

fn otlp_setting(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

fn resource() -> Resource {
    let resource =
        Resource::builder().with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")));
    let named = variable("OTEL_SERVICE_NAME").is_some()
        || variable("OTEL_RESOURCE_ATTRIBUTES")
            .is_some_and(|attributes| attributes.contains("service.name="));
    if named { resource } else { resource.with_service_name("runwire") }.build()
}

/// Logs the failures that the SDK would keep to itself.
struct Exporter {
    otlp: opentelemetry_otlp::SpanExporter,
    secrets: Scrubber,
}

impl std::fmt::Debug for Exporter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Exporter")
    }
}

impl SpanExporter for Exporter {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        self.otlp.export(batch).await.inspect_err(|error| {
            tracing::warn!(error = self.secrets.hide(&error.to_string()), "cannot export spans");
        })
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.otlp.set_resource(resource);
    }
}

pub(super) fn tracer() -> Option<&'static SdkTracer> {
    TRACER.get()
}

/// The header in its normal form. A malformed one is ignored, as the standard says.
pub fn valid_traceparent(header: &str) -> Option<String> {
    traceparent_of(&context_of(header))
}

pub(super) fn context_of(traceparent: &str) -> Context {
    let headers = HashMap::from([(TRACEPARENT.to_owned(), traceparent.to_owned())]);
    TraceContextPropagator::new().extract_with_context(&Context::new(), &headers)
}

pub(super) fn traceparent_of(context: &Context) -> Option<String> {
    let mut headers = HashMap::new();
    TraceContextPropagator::new().inject_context(context, &mut headers);
    headers.remove(TRACEPARENT)
}
