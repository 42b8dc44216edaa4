use std::io::Read;

use opentelemetry_proto::tonic::{
    collector::trace::v1::ExportTraceServiceRequest,
    common::v1::{KeyValue, any_value},
};
use prost::Message;

use super::WITH_TOOL;
use crate::support::*;

const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";
const CALLER: &str = "00f067aa0ba902b7";

async fn run_traced(app: &App, traceparent: &str) -> Value {
    let start = app.post("/v1/runs", json!({"input": "hush-input", "stream": false}));
    start.header("traceparent", traceparent).await.expect(200)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What the collector has received, in order of start, each span with its and its resource's attributes.
fn spans(app: &App) -> Vec<Value> {
    let mut all = Vec::new();
    for request in app.tools.requests_to("/v1/traces") {
        let mut body = request.body.to_vec();
        if request.header("content-encoding") == Some("gzip") {
            body.clear();
            flate2::read::GzDecoder::new(&request.body[..]).read_to_end(&mut body).unwrap();
        }
        for group in ExportTraceServiceRequest::decode(&body[..]).unwrap().resource_spans {
            for span in group.scope_spans.into_iter().flat_map(|scope| scope.spans) {
                let mut fields = json!({
                    "name": span.name, "trace": hex(&span.trace_id), "id": hex(&span.span_id),
                    "parent": hex(&span.parent_span_id), "start": span.start_time_unix_nano,
                });
                for KeyValue { key, value, .. } in
                    span.attributes.iter().chain(&group.resource.as_ref().unwrap().attributes)
                {
                    fields[key] = match value.clone().unwrap().value.unwrap() {
                        any_value::Value::StringValue(text) => text.into(),
                        any_value::Value::IntValue(number) => number.into(),
                        other => format!("{other:?}").into(),
                    };
                }
                all.push(fields);
            }
        }
    }
    all.sort_by_key(|span| span["start"].as_u64());
    all
}

/// Exports only when the server stops.
fn traced(config: &str) -> Setup {
    Setup::new(config).env("OTEL_EXPORTER_OTLP_ENDPOINT", "@TOOLS@").env("OTEL_BSP_SCHEDULE_DELAY", "600000")
}

#[tokio::test]
async fn spans_continue_the_callers_trace_into_tools_and_leave_at_exit() {
    traced(WITH_TOOL)
        .run(async |app| {
            app.provider.push(Chat::new().call("weather", json!({"city": "hush-argument"})).usage(10, 3));
            app.provider.push(Reply::error(400, "hush-error"));
            let run = run_traced(app, &format!("00-{TRACE}-{CALLER}-01")).await;
            assert!(app.stop().await.success());
            app.tools.request(1).await;

            let spans = spans(app);
            let [agent, chat, tool, _] = &spans[..] else { panic!("{spans:#?}") };
            let expected = json!({
                "name": ["invoke_agent default", "chat model", "execute_tool weather", "chat model"],
                "trace": [TRACE, TRACE, TRACE, TRACE],
                "parent": [CALLER, agent["id"], agent["id"], agent["id"]],
                "gen_ai.operation.name": ["invoke_agent", "chat", "execute_tool", "chat"],
                "gen_ai.provider.name": ["mock", "mock", null, "mock"],
                "gen_ai.usage.input_tokens": [null, 10, null, null],
                "gen_ai.tool.name": [null, null, "weather", null],
                "error.type": ["provider", null, null, "provider"],
            });
            for (field, values) in expected.as_object().unwrap() {
                assert_eq!(pluck(&spans, field), *values, "{field}");
            }
            assert_eq!(
                (&agent["runwire.run.id"], &chat["gen_ai.conversation.id"]),
                (&run["id"], &run["thread_id"])
            );
            assert_eq!(agent["service.name"], "runwire");
            let passed_on = format!("00-{TRACE}-{}-01", text(&tool["id"]));
            assert_eq!(app.tools.request(0).await.header("traceparent"), Some(passed_on.as_str()));
            assert!(!format!("{spans:?}").contains("hush-"));
        })
        .await;
}

#[tokio::test]
async fn a_sub_agents_span_lies_under_its_call() {
    let config = "[agents.default]\nsubagents = [\"helper\"]\n[agents.helper]";
    traced(config)
        .env("OTEL_SERVICE_NAME", "support")
        .run(async |app| {
            app.provider.push(Chat::new().call("helper", json!({"input": "Help"})));
            app.run(json!({"input": "Hi"})).await;
            app.stop().await;
            app.tools.request(0).await;

            let spans = spans(app);
            let named = |name: &str| spans.iter().find(|span| span["name"] == name).unwrap();
            assert_eq!(named("invoke_agent helper")["parent"], named("execute_tool helper")["id"]);
            assert_eq!(named("invoke_agent default")["parent"], "");
            assert_eq!(spans[0]["service.name"], "support");
        })
        .await;
}

#[tokio::test]
async fn without_an_exporter_a_valid_traceparent_passes_through() {
    traced(WITH_TOOL)
        .env("OTEL_SDK_DISABLED", "true")
        .run(async |app| {
            let valid = format!("00-{TRACE}-{CALLER}-01");
            for (index, (sent, received)) in
                [(&*valid, Some(&*valid)), ("nonsense", None)].into_iter().enumerate()
            {
                app.provider.push(Chat::new().call("weather", json!({})));
                run_traced(app, sent).await;
                assert_eq!(app.tools.request(index).await.header("traceparent"), received);
            }
            app.stop().await;
            assert_eq!(spans(app), Vec::<Value>::new());
        })
        .await;
}

#[tokio::test]
async fn a_collector_that_refuses_is_logged_and_harms_no_run() {
    traced("")
        .env("OTEL_BSP_SCHEDULE_DELAY", "50")
        .run(async |app| {
            app.tools.respond(|_| Reply::status(403));
            assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
            assert_contains(app.logged("cannot export spans").await, "403");

            let grpc = app.launch().env("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc").output().await;
            assert_contains(grpc.stderr, "only http/protobuf");
        })
        .await;
}

#[tokio::test]
async fn a_span_has_the_conventions_names_and_may_leave_compressed() {
    traced("[providers.mock]\nvendor = 'bedrock'")
        .env("OTEL_EXPORTER_OTLP_COMPRESSION", "gzip")
        .run(async |app| {
            let details = json!({"reasoning_tokens": 4});
            let usage =
                json!({"prompt_tokens": 1, "completion_tokens": 9, "completion_tokens_details": details});
            app.provider.push(Chat::new().text("OK").raw_usage(usage));
            app.run(json!({"input": "Hi"})).await;
            app.stop().await;
            assert_eq!(app.tools.request(0).await.header("content-encoding"), Some("gzip"));

            let chat = &spans(app)[1];
            assert_eq!(chat["gen_ai.provider.name"], "aws.bedrock");
            assert_eq!(chat["gen_ai.usage.reasoning.output_tokens"], 4);
        })
        .await;
}
