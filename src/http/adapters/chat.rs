//! What a request with a whole history comes down to: a new run, answers to a pause, or a run that an
//! earlier copy of the request has started.

use std::collections::HashSet;

use serde_json::json;

use super::{
    feed::Feed,
    history::{History, Reply, digest},
    reconcile::{Change, Overlap},
};
use crate::{
    domain::{BlockId, Json, Run, RunId, RunSpec, ToolSpec},
    http::{
        App,
        access::Caller,
        actions,
        error::{ApiError, ApiResult, Code},
        fields,
        runs::answer_when,
        submit::submit,
    },
    store::{Chat, ChatPrompt, ChatStep, NewRun, Placement, StoreError},
};

/// A round is lost to a racing request, or spent on ending a run that is in the way.
const ROUNDS: usize = 8;

pub struct Request<'a> {
    pub agent: String,
    pub chat_id: String,
    pub history: &'a History,
    pub client_tools: Vec<ToolSpec>,
    /// What, beside the history, tells this request from another.
    pub key: String,
}

/// The run that has been started for the very prompt that a history ends with.
pub struct Earlier<'a> {
    pub run: &'a Run,
    pub same_key: bool,
}

pub fn checked_id(field: &str, id: String) -> ApiResult<String> {
    let id = fields::label(field, Some(id))?.filter(|id| !id.is_empty());
    id.ok_or_else(|| ApiError::invalid(format!("{field}: must not be empty")))
}

impl Request<'_> {
    /// `is_repeat` says whether the client wants the earlier run again, and not another answer.
    pub async fn open(
        self,
        app: &App,
        caller: &Caller,
        is_repeat: impl Fn(Earlier) -> bool,
    ) -> ApiResult<Feed> {
        app.worker.runtime().agent(&self.agent)?;
        let mut rounds = 1;
        loop {
            match self.attempt(app, caller, &is_repeat).await {
                Err(error) if error.code == Code::ThreadBusy && rounds < ROUNDS => rounds += 1,
                result => return result,
            }
        }
    }

    async fn attempt(
        &self,
        app: &App,
        caller: &Caller,
        is_repeat: impl Fn(Earlier) -> bool,
    ) -> ApiResult<Feed> {
        let chat = app.store.chat(&caller.owner, &self.chat_id).await?;
        let stored = match chat {
            Some(chat) => app.store.chat_prompts(chat.thread_id).await?,
            None => vec![],
        };
        let (overlap, reply) = (Overlap::new(&stored, self.history), &self.history.reply);
        if let Some(ChatPrompt { run_id: Some(id), request_digest, .. }) = overlap.resent()
            && let Some(run) = find_run(app, *id).await?
        {
            let same_key = *request_digest == Some(digest(self.key.as_bytes()));
            if !same_key && reply.run_id.is_some_and(|theirs| theirs != run.id) {
                let message =
                    "messages: the last one is from an answer that has since been replaced; regenerate it";
                return Err(ApiError::new(Code::NotPaused, message));
            }
            if !reply.steps.is_empty() || is_repeat(Earlier { run: &run, same_key }) {
                return Feed::rejoin(app, run, reply).await;
            }
        }

        let overlap = overlap.for_new_run(&stored, chat.map_or(0, |chat| chat.length));
        let new = self.new_run(app, caller, chat, &overlap).await?;
        match (submit(app, caller, new).await, chat) {
            (Ok(run), _) => Ok(Feed::start(app, run)),
            (Err(busy), Some(chat)) if busy.code == Code::ThreadBusy => {
                supersede(app, chat, overlap.seam()).await?;
                Err(busy)
            }
            (Err(error), _) => Err(error),
        }
    }

    async fn new_run(
        &self,
        app: &App,
        caller: &Caller,
        chat: Option<Chat>,
        overlap: &Overlap<'_>,
    ) -> ApiResult<NewRun> {
        let tail = match chat {
            Some(chat) => app.store.messages_after(chat.thread_id, BlockId(overlap.end())).await?,
            None => vec![],
        };
        let configured = app.worker.runtime().agent(&self.agent)?.tools.iter();
        let configured =
            configured.filter_map(|name| app.config.tools.get(name)).filter(|tool| tool.url.is_none());
        // A front end announces each tool that it implements, also one that the agent declares for it.
        let mut client_tools = self.client_tools.clone();
        client_tools.retain(|theirs| configured.clone().all(|ours| ours.spec.name != theirs.name));
        let unguarded = configured.filter(|tool| !tool.approval).map(|tool| &tool.spec);
        let theirs: HashSet<&str> = unguarded.chain(&client_tools).map(|tool| tool.name.as_str()).collect();

        let Change { keep, preamble, input, prompts } =
            overlap.change(&tail, &theirs, digest(self.key.as_bytes()))?;
        let context = Some(self.history.instructions.join("\n\n")).filter(|text| !text.trim().is_empty());
        let step = ChatStep {
            owner: caller.owner.clone(),
            chat_id: self.chat_id.clone(),
            from: chat,
            keep,
            prompts,
        };
        Ok(NewRun {
            placement: Placement::Chat(step),
            spec: RunSpec {
                agent: Some(self.agent.clone()),
                preamble,
                input,
                context,
                client_tools,
                ..RunSpec::default()
            },
            metadata: Json::from_iter([("chat_id".into(), json!(self.chat_id))]),
            idempotency: None,
        })
    }
}

/// A run from before a fork goes when its own thread is deleted.
async fn find_run(app: &App, id: RunId) -> ApiResult<Option<Run>> {
    match app.store.run(id).await {
        Err(StoreError::NotFound(_)) => Ok(None),
        run => Ok(Some(run?)),
    }
}

/// Ends the chat's latest run, which the user has moved on from. One from the REST API is left alone.
async fn supersede(app: &App, chat: Chat, reply: &Reply) -> ApiResult<()> {
    let run = app.store.run(chat.run_id).await?;
    hand_in_answers(app, &run, reply).await?;
    app.worker.cancel(run.key()).await?;
    answer_when(app, run, app.config.server.lease, |run| run.status.has_ended()).await.map(drop)
}

/// A cancel would record a call that the client has made, or the user has approved, as never made.
async fn hand_in_answers(app: &App, run: &Run, reply: &Reply) -> ApiResult<()> {
    let answers = reply.answers(&run.outcome.pending_actions);
    if answers.len() < run.outcome.pending_actions.len()
        || answers.iter().all(|answer| answer.approved == Some(false))
    {
        return Ok(());
    }
    let mut reader = app.log.reader(run.key(), app.store.log_head(run.key()).await?.head);
    match actions::answer(app, run, &answers).await {
        Err(error) if error.code == Code::NotPaused => return Ok(()),
        answered => answered?,
    }
    reader.skip_to(&["iteration_start", "execution_paused", "execution_complete"]).await;
    Ok(())
}
