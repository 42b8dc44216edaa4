//! An agent by API that changes throughout. A run keeps its version, and its template gets its context.

use std::collections::BTreeMap;

use fastrand::Rng;
use tokio::time::sleep;

use super::{Round, owners::ADMIN, user::User};
use crate::support::*;

pub const NAME: &str = "tenant";
const PATH: &str = "/v1/agents/tenant";

/// The template of each version.
pub type Editions = BTreeMap<u64, String>;

fn definition(edition: usize) -> Value {
    let template = format!("Edition {edition} serves {{{{ context.customer | default('nobody') }}}}");
    json!({"instructions_template": template, "tools": ["charge", "lookup", "deploy"]})
}

pub async fn create(app: &App) {
    app.with_key(ADMIN).put(PATH, definition(0)).await.expect(200);
}

/// Returns the versions that it was told of.
pub async fn edit(round: &Round<'_>, random: Rng) -> Editions {
    let (mut user, mut editions) = (User::new(round, random), Editions::new());
    while round.goes_on() {
        let body = definition(editions.len() + 1);
        let version = user.insist(|node| node.put(PATH, body.clone())).await.expect(200)["version"].take();
        let earlier = editions.insert(version.as_u64().unwrap(), text(&body["instructions_template"]).into());
        assert_eq!(earlier, None, "two definitions got version {version}");
        sleep(Duration::from_millis(400)).await;
    }
    editions
}

/// Returns all versions. A copy of a request that arrives after the next one makes one more.
pub async fn judge(round: &Round<'_>, node: &Client, told: &Editions) -> Editions {
    let edition = |it: &Value| {
        (it["version"].as_u64().unwrap(), text(&it["definition"]["instructions_template"]).to_owned())
    };
    let stored: Editions =
        node.list(format!("{PATH}/versions?limit=200")).await.iter().map(edition).collect();
    assert!(stored.keys().copied().eq(1..=stored.len() as u64), "a version is missing: {stored:?}");
    for (version, template) in told {
        assert_eq!(stored.get(version), Some(template), "version {version}");
        assert_ne!(stored.get(&(version + 1)), Some(template), "version {version} was doubled");
    }
    round.tally.checked("versions of an agent", told.len());
    stored
}

pub fn check_prompt(round: &Round, editions: &Editions, run: &Value, request: &Value) {
    let (start, _) = editions[&run["agent_version"].as_u64().unwrap()].split_once("{{").unwrap();
    let instructions = format!("{start}{}", run["context"]["customer"].as_str().unwrap_or("nobody"));
    assert_eq!(request["messages"][0]["content"], instructions, "{run}");
    round.tally.checked("prompts from a template", 1);
}
