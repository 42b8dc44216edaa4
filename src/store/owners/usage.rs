//! Reading the usage ledger, which `runwire.append` writes.

use chrono::NaiveDate;
use serde::Deserialize;
use sqlx::QueryBuilder;

use crate::{
    domain::{Owner, UsageRow},
    store::{
        Listed, Store,
        db::{Result, page, push_filters},
    },
};

pub struct UsageFilter<'a> {
    /// `None` sums every owner's.
    pub owner: Option<&'a Owner>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub group_by: &'a [UsageGroup],
    pub offset: i64,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UsageGroup {
    Owner,
    Agent,
    Model,
    Day,
}

/// A provider's wild figure must not make the sum unreadable.
macro_rules! tokens {
    ($($column:literal),*) => {
        concat!($("least(sum(", $column, "), 9e18)::bigint AS ", $column, ", "),*)
    };
}

impl Store {
    pub async fn usage(&self, filter: UsageFilter<'_>, limit: i64) -> Result<Listed<UsageRow>> {
        let mut query = QueryBuilder::new("SELECT ");
        for (group, column) in [
            (UsageGroup::Owner, "owner"),
            (UsageGroup::Agent, "agent"),
            (UsageGroup::Model, "model"),
            (UsageGroup::Day, "day"),
        ] {
            let grouped = filter.group_by.contains(&group);
            query.push(format_args!("CASE WHEN {grouped} THEN {column} END AS {column}, "));
        }
        query.push(tokens!("calls", "estimated_calls", "prompt_tokens", "completion_tokens", "total_tokens"));
        query.push(tokens!("reasoning_tokens", "cache_read_tokens", "cache_write_tokens"));
        query.push("sum(cost_usd)::float8 AS cost_usd FROM runwire.usage WHERE true");
        push_filters(&mut query, filter.owner, &[]);
        for (comparison, day) in [(" AND day >= ", filter.from), (" AND day <= ", filter.to)] {
            if let Some(day) = day {
                query.push(comparison).push_bind(day);
            }
        }
        query
            .push(" GROUP BY 1, 2, 3, 4 ORDER BY 4, 1, 2, 3 LIMIT ")
            .push_bind(limit + 1)
            .push(" OFFSET ")
            .push_bind(filter.offset);
        let mut connection = self.acquire().await?;
        page::fill(query.build_query_as().fetch(&mut *connection), limit, |_| 0, |row| row).await
    }
}
