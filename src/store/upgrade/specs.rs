//! Brings specs into the current form. Only a run that has yet to finish needs that, and so does a steering message,
//! which may become a run.

use serde_json::{Value, json};
use sqlx::PgConnection;

use super::Agents;
use crate::{
    domain::{Json, RunId, Subagent},
    store::db::{Result, codec},
};

pub async fn convert(connection: &mut PgConnection, agents: &Agents) -> Result<()> {
    let runs: Vec<RunId> =
        sqlx::query_scalar("SELECT run_id FROM runwire.queue").fetch_all(&mut *connection).await?;
    // One at a time, since a spec holds its run's input, which may be large.
    for id in runs {
        let read = sqlx::query_scalar("SELECT spec FROM runwire.runs WHERE id = $1").bind(id);
        if let Some(spec) = converted(read.fetch_one(&mut *connection).await?, agents) {
            let write = sqlx::query("UPDATE runwire.runs SET spec = $2 WHERE id = $1");
            write.bind(id).bind(spec).execute(&mut *connection).await?;
        }
    }

    let messages = sqlx::query_as("SELECT run_id, id FROM runwire.inbox WHERE kind = 'steering'");
    let messages: Vec<(RunId, i64)> = messages.fetch_all(&mut *connection).await?;
    for (run, id) in messages {
        let read = sqlx::query_scalar(
            "SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'steering' AND id = $2",
        );
        if let Some(spec) = converted(read.bind(run).bind(id).fetch_one(&mut *connection).await?, agents) {
            let write = sqlx::query(
                "UPDATE runwire.inbox SET body = $3 WHERE run_id = $1 AND kind = 'steering' AND id = $2",
            );
            write.bind(run).bind(id).bind(spec).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

/// `None` if the spec needs no change, or is damaged.
fn converted(stored: Vec<u8>, agents: &Agents) -> Option<Vec<u8>> {
    let old: Json = codec::decode(&stored).ok()?;
    let mut spec = old.clone();
    if spec.shift_remove("has_memory") == Some(json!(true)) {
        spec.insert("builtins".into(), json!(["memory"]));
    }
    // Only Chat Completions has set this field.
    if spec.get("approvals_apart") == Some(&json!(true)) {
        spec.insert("ends_if_unanswered".into(), json!(true));
    }
    // Release 0.1.0 looked these up in the file whenever a node claimed the run.
    if let Some(agent) = spec.get("agent").and_then(Value::as_str).and_then(|name| agents.get(name)) {
        let subagents =
            agent.subagents().iter().filter_map(|name| Some(Subagent::in_file(name, agents.get(name)?)));
        spec.entry("tools").or_insert(json!(agent.tools()));
        spec.entry("subagents").or_insert(json!(Vec::from_iter(subagents)));
    }
    (spec != old).then(|| codec::encode(&spec))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_fields_change_a_spec() {
        let agents =
            json!({"lead": {"tools": ["t"], "subagents": ["aide"]}, "aide": {"description": "Helps"}});
        let agents: Agents = serde_json::from_value(agents).unwrap();
        let aide = json!({"name": "aide", "description": "Helps", "in_file": true});
        for (old, new) in [
            (json!({"agent": "lead"}), Some(json!({"agent": "lead", "tools": ["t"], "subagents": [aide]}))),
            (json!({"agent": "lead", "tools": [], "subagents": []}), None),
            (json!({"agent": "a"}), None),
            (json!({"agent": "a", "has_memory": true}), Some(json!({"agent": "a", "builtins": ["memory"]}))),
            (
                json!({"approvals_apart": true}),
                Some(json!({"approvals_apart": true, "ends_if_unanswered": true})),
            ),
        ] {
            let stored = converted(codec::encode(&old), &agents);
            assert_eq!(stored.map(|stored| codec::decode::<Value>(&stored).unwrap()), new);
        }
    }
}
