use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use super::*;
use crate::{
    domain::{BlockId, RunKey, ThreadId},
    service::segment::tests::logs::seeded,
};

fn history(messages: Value) -> Vec<ImportedMessage> {
    serde_json::from_value(messages).unwrap()
}

fn call(id: &str, name: &str) -> Value {
    json!({"role": "assistant", "tool_calls": [{"id": id, "name": name}]})
}

fn result(id: &str, text: &str) -> Value {
    json!({"role": "tool", "tool_call_id": id, "content": text})
}

#[test]
fn a_history_that_no_provider_takes_is_refused() {
    let user = json!({"role": "user", "content": "Hi"});
    for (given, cause) in [
        (json!([call("c", "f")]), "messages: the call `c` needs"),
        (json!([call("c", "f"), user]), "messages[1]: the call `c` needs"),
        (json!([call("c", "f"), result("c", ""), result("c", "")]), "messages[2].tool_call_id: must name"),
        (json!([call("c", "no name")]), "messages[0].tool_calls[0].name"),
        (json!([{"role": "user", "content": ""}]), "messages[0].content: must not be empty"),
    ] {
        let error = messages(history(given)).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_stored_call_keeps_its_true_result() {
    let bodies = messages(history(json!([call("c", "f"), result("c", "true")]))).unwrap();
    let key = RunKey { thread_id: ThreadId::generate(), turn: 1 };
    let stored = Vec::from_iter(bodies.iter().map(|body| body.clone().place(key, None, BlockId(1))));
    let forged = history(json!([call("c", "mine"), result("c", "forged")]));
    assert_eq!(Importer::for_run(["mine"]).with_stored(&stored).import(forged).unwrap(), bodies);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_call_gets_a_unique_id_and_its_own_result(
        steps in vec(vec((select(&["a", "b", "not portable"]), select(&["mine", "other"])), 1..4), 1..4),
    ) {
        let mut given = Vec::new();
        for calls in &steps {
            let tool_calls = Vec::from_iter(calls.iter().map(|(id, name)| json!({"id": id, "name": name})));
            given.push(json!({"role": "assistant", "tool_calls": tool_calls}));
            given.extend(calls.iter().map(|(id, name)| result(id, name)));
        }
        let bodies = Importer::for_run(["mine"]).import(history(given.into())).unwrap();
        let calls = Vec::from_iter(bodies.iter().flat_map(MessageBody::tool_calls));
        let results = Vec::from_iter(bodies.iter().filter(|body| body.role == Role::Tool));
        let ids: HashSet<_> = calls.iter().map(|call| &call.id).filter(|id| is_portable_call_id(id)).collect();
        prop_assert_eq!([ids.len(), results.len()], [steps.concat().len(); 2]);
        for (call, result) in calls.iter().zip(results) {
            prop_assert_eq!(result.tool_call_id.as_ref(), Some(&call.id));
            prop_assert_eq!(&result.text(), &call.name);
            prop_assert_eq!(result.from_client, call.name == "mine");
        }
    }
}
