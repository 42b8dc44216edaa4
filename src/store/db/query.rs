//! Pieces that many queries share.

use serde_json::{Value, json};
use sqlx::{Postgres, QueryBuilder};

use crate::domain::Owner;

/// One field of every row, as an array parameter.
pub fn column<'a, Row, T>(rows: &'a [Row], field: impl Fn(&'a Row) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

/// Narrows a list to an owner or a whole tenant, and to rows with these values in their metadata.
pub fn push_filters(
    query: &mut QueryBuilder<Postgres>,
    owner: Option<&Owner>,
    metadata: &[(String, String)],
) {
    match owner {
        Some(tenant) if tenant.is_whole_tenant() => {
            query.push(" AND runwire.is_in_tenant(owner, ").push_bind(tenant.tenant()).push(")");
        }
        Some(owner) => _ = query.push(" AND owner = ").push_bind(owner),
        None => {}
    }
    for (key, text) in metadata {
        // A query string has no types, so `5` finds both "5" and 5.
        let typed = text.parse::<Value>().ok().filter(|value| value.is_number() || value.is_boolean());
        let forms: Vec<Value> =
            [Some(json!(text)), typed].into_iter().flatten().map(|value| json!({ key: value })).collect();
        query.push(" AND metadata <> '{}' AND metadata @> ANY (").push_bind(forms).push(")");
    }
}
