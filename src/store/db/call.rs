//! Calls to SQL functions with named arguments, so that no value can land in the wrong place.

use sqlx::{Encode, Postgres, QueryBuilder, Type};

#[must_use = "the call is not closed until `end`"]
pub struct Call<'q> {
    query: &'q mut QueryBuilder<Postgres>,
    separator: &'static str,
}

impl<'q> Call<'q> {
    /// Adds a call of `function` to the query.
    pub fn new(query: &'q mut QueryBuilder<Postgres>, function: &'static str) -> Self {
        query.push(function).push("(");
        Self { query, separator: "" }
    }

    pub fn arg<'v>(self, name: &'static str, value: impl Encode<'v, Postgres> + Type<Postgres>) -> Self {
        self.query.push(self.separator).push(name).push(" => ").push_bind(value);
        Self { separator: ", ", ..self }
    }

    pub fn end(self) {
        self.query.push(")");
    }
}
