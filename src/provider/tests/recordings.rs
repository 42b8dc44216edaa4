//! Streams that real providers sent, each with what it must yield.

use std::{fs, path::Path};

use serde_json::{Value, json};

use super::*;
use crate::provider::wire::elements;

#[test]
#[ignore = "needs ../shared/recordings"]
fn every_recording_yields_what_it_should_however_it_is_split() {
    let mut rng = fastrand::Rng::with_seed(4);
    for adapter in ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/recordings").join(adapter.name);
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let streams: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end == "sse")).collect();
        assert!(!streams.is_empty());
        for path in streams {
            let bytes = fs::read(&path).unwrap();
            let expected =
                serde_json::from_slice(&fs::read(path.with_extension("expected.json")).unwrap()).unwrap();
            check(adapter, &adapter.read(&bytes), &expected, &path);
            for longest in [1, 7, 300, 5000] {
                let outcome = (adapter.decode)(&request(&[question()]), &split(&bytes, longest, &mut rng));
                check(adapter, &outcome, &expected, &path);
            }
        }
    }
}

fn check(adapter: Adapter, outcome: &Outcome, expected: &Value, path: &Path) {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let calls = outcome.calls.iter().map(|call| {
        let id = Some(&call.id).filter(|id| !id.is_empty());
        json!({"id": id, "name": call.name, "arguments": call.raw_arguments.is_none().then_some(&call.arguments)})
    });
    let announced = json!(outcome.states).to_string();
    let next = (adapter.encode)(&request(&outcome.history())).to_string();
    let replayed = elements(&expected["reasoning_state"]).iter().map(|state| (state, state.to_string()));
    let replayed = replayed.filter(|(_, state)| announced.contains(state) && next.contains(state));
    let actual = json!({
        "text": outcome.text,
        "reasoning": squeeze(&outcome.reasoning),
        "tool_calls": calls.collect::<Value>(),
        "reasoning_state": replayed.map(|(state, _)| state.clone()).collect::<Value>(),
        "builtin_tools": outcome.builtins,
        "usage": outcome.usage.map(|usage| {
            json!({"prompt_tokens": usage.prompt_tokens, "completion_tokens": usage.completion_tokens})
        }),
        "cost_usd": outcome.usage.and_then(|usage| usage.cost_usd),
        "error": outcome.error.is_some(),
    });
    let mut expected = expected.clone();
    expected["reasoning"] = squeeze(expected["reasoning"].as_str().unwrap()).into();
    expected["cost_usd"] = expected["cost_usd"].as_f64().into();
    assert_eq!(actual, expected, "{}: {:?}", path.display(), outcome.error);
}
