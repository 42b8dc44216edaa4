//! Brings the specs of release 0.2.0 into the current form. Only a run that has yet to finish needs that, and so does a
//! steering message, which may become a run.

use serde_json::json;
use sqlx::PgConnection;

use crate::{
    domain::{Json, RunId},
    store::db::{Result, codec},
};

pub async fn convert(connection: &mut PgConnection) -> Result<()> {
    let runs: Vec<RunId> =
        sqlx::query_scalar("SELECT run_id FROM runwire.queue").fetch_all(&mut *connection).await?;
    // One at a time, since a spec holds its run's input, which may be large.
    for id in runs {
        let read = sqlx::query_scalar("SELECT spec FROM runwire.runs WHERE id = $1").bind(id);
        if let Some(spec) = converted(read.fetch_one(&mut *connection).await?) {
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
        if let Some(spec) = converted(read.bind(run).bind(id).fetch_one(&mut *connection).await?) {
            let write = sqlx::query(
                "UPDATE runwire.inbox SET body = $3 WHERE run_id = $1 AND kind = 'steering' AND id = $2",
            );
            write.bind(run).bind(id).bind(spec).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

/// `None` if the spec needs no change, or is damaged.
fn converted(stored: Vec<u8>) -> Option<Vec<u8>> {
    let mut spec: Json = codec::decode(&stored).ok()?;
    let has_memory = spec.shift_remove("has_memory") == Some(json!(true));
    if has_memory {
        spec.insert("builtins".into(), json!(["memory"]));
    }
    // Only Chat Completions has set this field.
    let is_completion = spec.get("approvals_apart") == Some(&json!(true));
    if is_completion {
        spec.insert("ends_if_unanswered".into(), json!(true));
    }
    (has_memory || is_completion).then(|| codec::encode(&spec))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn only_old_fields_change_a_spec() {
        for (old, new) in [
            (json!({"agent": "a"}), None),
            (json!({"agent": "a", "has_memory": true}), Some(json!({"agent": "a", "builtins": ["memory"]}))),
            (
                json!({"approvals_apart": true}),
                Some(json!({"approvals_apart": true, "ends_if_unanswered": true})),
            ),
        ] {
            let stored = converted(codec::encode(&old));
            assert_eq!(stored.map(|stored| codec::decode::<Value>(&stored).unwrap()), new);
        }
    }
}
