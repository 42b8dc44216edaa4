//! Loads of the front ends' and OpenAI's protocols: one long conversation, and very many chats.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{
    Figures,
    client::{json_of, median, median_of},
    conversation::{Conversation, Protocol},
    node::Node,
    rig::{Rig, SKIP_INDEXING},
};

/// An answer of 250 bytes. The model's window is not known, so it is sent them all.
const SCRIPT: &str = "1 0 250";
const SAMPLES: usize = 5;

async fn converse(node: &Node, protocol: Protocol, turns: usize) -> Result<Conversation<'_>> {
    let mut conversation = Conversation::new(node, protocol);
    for _ in 0..turns {
        conversation.say(SCRIPT).await?;
    }
    Ok(conversation)
}

async fn next_token(conversation: &mut Conversation<'_>) -> Result<f64> {
    median_of(SAMPLES, async || conversation.say(SCRIPT).await).await
}

pub async fn ai_sdk(rig: &Rig, turns: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    node.run("/v1/runs", "1 0").await?;
    node.with_memory(async {
        let mut chat = converse(&node, Protocol::AiSdkMessage, turns).await?;
        let path = format!("/v1/agents/default/ai-sdk/{}/messages", chat.id);
        let history = json_of(node.get(&path)).await?;
        ensure!(history["data"].as_array().map(Vec::len) == Some(turns * 2), "the history lacks messages");
        let (load, alone) = (median(|| node.get(&path)).await?, next_token(&mut chat).await?);
        chat.protocol = Protocol::AiSdk;
        Ok(vec![
            ("load the history, ms", load),
            ("first token for a message sent alone, ms", alone),
            ("first token for one sent with the history, ms", next_token(&mut chat).await?),
        ])
    })
    .await
}

pub async fn openai(rig: &Rig, turns: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    node.run("/v1/runs", "1 0").await?;
    let time = async |protocol| next_token(&mut converse(&node, protocol, turns).await?).await;
    node.with_memory(async {
        Ok(vec![
            ("first token of a chat completion, ms", time(Protocol::Completions).await?),
            ("first token of a response, ms", time(Protocol::Responses).await?),
        ])
    })
    .await
}

/// They are one owner's, who then gets as many newer threads that are no chats, as from a schedule.
pub async fn listed(rig: &Rig, chats: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let add_threads = |chat_id: &str, age: &str| {
        format!(
            "INSERT INTO runwire.threads (id, owner, chat_id, preview, updated_at)
             SELECT gen_random_uuid(), 'default', {chat_id}, 'Hello', now() - interval '{age}' + n * interval '1 s'
             FROM generate_series(1, {chats}) n;
             {SKIP_INDEXING}"
        )
    };
    database.execute(add_threads("'chat-' || n", "2 years")).await?;
    database
        .execute(
            "INSERT INTO runwire.chats (owner, id, thread_id, run_id, agent)
             SELECT owner, chat_id, id, id, 'default' FROM runwire.threads",
        )
        .await?;
    let list = async || {
        database.execute("VACUUM ANALYZE").await?;
        ensure!(json_of(node.get("/v1/chats")).await?["next_cursor"] != json!(null), "the page is not full");
        median(|| node.get("/v1/chats")).await
    };
    node.with_memory(async {
        let alone = list().await?;
        database.execute(add_threads("NULL", "1 year")).await?;
        Ok(vec![
            ("a page of the list, ms", alone),
            ("the same behind as many other threads, ms", list().await?),
        ])
    })
    .await
}
