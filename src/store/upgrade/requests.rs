//! Release 0.2.0 recorded a request's workarounds with its model's encoding. They now count among the model's traits.

use std::collections::HashMap;

use futures_util::TryStreamExt;
use serde_json::{Value, json};
use sqlx::{FromRow, PgConnection};
use uuid::Uuid;

use crate::{
    domain::{Json, RunKey},
    store::db::{Result, codec, column},
};

const RECORDS_PER_BATCH: i64 = 1000;

#[derive(FromRow)]
struct Record {
    #[sqlx(flatten)]
    key: RunKey,
    number: i32,
    outline: Vec<u8>,
    parts: Vec<Uuid>,
}

pub async fn convert(connection: &mut PgConnection) -> Result<()> {
    let mut batch = candidates(connection, None).await?;
    while let Some(last) = batch.last() {
        convert_batch(connection, &batch).await?;
        batch = candidates(connection, Some(last)).await?;
    }
    Ok(())
}

/// The next records that name a workaround, or that SQL cannot read.
async fn candidates(connection: &mut PgConnection, after: Option<&Record>) -> Result<Vec<Record>> {
    let query = sqlx::query_as(
        r#"SELECT thread_id, turn, number, outline, parts FROM runwire.model_requests
           WHERE (thread_id, turn, number) > ($1, $2, $3)
             AND (position('"known"' IN outline) > 0 OR position('"learned"' IN outline) > 0 OR substring(outline FOR 1) <> '{')
           ORDER BY thread_id, turn, number LIMIT $4"#,
    );
    let query = match after {
        Some(record) => query.bind(record.key.thread_id).bind(record.key.turn).bind(record.number),
        None => query.bind(Uuid::nil()).bind(0).bind(0),
    };
    Ok(query.bind(RECORDS_PER_BATCH).fetch_all(connection).await?)
}

/// The outline takes the record's other traits too, in place of the part that has held them.
async fn convert_batch(connection: &mut PgConnection, batch: &[Record]) -> Result<()> {
    let traits = parts_with_traits(connection, batch).await?;
    let mut changes = Vec::new();
    for record in batch {
        let part = record.parts.iter().find(|digest| traits.contains_key(digest));
        let others = part.map_or(&[][..], |digest| &traits[digest]);
        changes.extend(converted(&record.outline, others).map(|outline| (record, outline, part.copied())));
    }
    sqlx::query(
        "UPDATE runwire.model_requests r SET outline = c.outline, parts = array_remove(r.parts, c.part)
         FROM unnest($1::uuid[], $2::integer[], $3::integer[], $4::bytea[], $5::uuid[]) c (thread_id, turn, number, outline, part)
         WHERE (r.thread_id, r.turn, r.number) = (c.thread_id, c.turn, c.number)",
    )
    .bind(column(&changes, |(record, ..)| record.key.thread_id))
    .bind(column(&changes, |(record, ..)| record.key.turn))
    .bind(column(&changes, |(record, ..)| record.number))
    .bind(column(&changes, |(_, outline, _)| outline.as_slice()))
    .bind(column(&changes, |(.., part)| *part))
    .execute(connection)
    .await?;
    Ok(())
}

/// By digest. A part is an object with one field, so its first bytes tell what it is.
async fn parts_with_traits(
    connection: &mut PgConnection,
    batch: &[Record],
) -> Result<HashMap<Uuid, Vec<Value>>> {
    let mut parts = sqlx::query_as::<_, (Uuid, Vec<u8>)>(
        r#"SELECT DISTINCT ON (digest) digest, body FROM runwire.request_parts
           WHERE thread_id = ANY ($1) AND (substring(body FOR 9) = '{"traits"' OR substring(body FOR 1) <> '{')"#,
    )
    .bind(column(batch, |record| record.key.thread_id))
    .fetch(connection);
    let mut traits = HashMap::new();
    while let Some((digest, body)) = parts.try_next().await? {
        if let Some(Value::Array(list)) =
            codec::decode::<Json>(&body).unwrap_or_default().shift_remove("traits")
        {
            traits.insert(digest, list);
        }
    }
    Ok(traits)
}

/// `None` if the outline names no workaround, or is damaged.
fn converted(stored: &[u8], other_traits: &[Value]) -> Option<Vec<u8>> {
    let mut outline: Json = codec::decode(stored).ok()?;
    let encoding = outline.get_mut("model")?.get_mut("encoding")?.as_object_mut()?;
    let mut workarounds = Vec::new();
    for list in ["known", "learned"] {
        if let Some(Value::Array(names)) = encoding.shift_remove(list) {
            workarounds.extend(names.into_iter().map(|name| json!({"Workaround": name})));
        }
    }
    if workarounds.is_empty() {
        return None;
    }
    outline.insert("traits".into(), [other_traits, &workarounds].concat().into());
    Some(codec::encode(&outline))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn workarounds_follow_the_other_traits_once() {
        let old = json!({"model": {"encoding": {"protocol": "p", "known": ["a"], "learned": ["b"]}}});
        let new = converted(&codec::encode(&old), &[json!("StrictOrder")]).unwrap();
        assert_eq!(
            codec::decode::<Value>(&new).unwrap(),
            json!({"model": {"encoding": {"protocol": "p"}}, "traits": ["StrictOrder", {"Workaround": "a"}, {"Workaround": "b"}]})
        );
        assert_eq!(converted(&new, &[]), None);
        assert_eq!(converted(b"junk", &[]), None);
    }
}
