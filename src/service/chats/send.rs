//! What a request to a chat comes down to: a new run, answers to a pause, or a run that an
//! earlier copy of the request has started.

use std::{collections::HashSet, time::Duration};

use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::{
    ChatId, ClientReply, Conversation,
    change::Change,
    conversation::digest,
    overlap::{Overlap, StoredChat},
};
use crate::{
    domain::{AgentDefinition, BlockId, Json, Overrides, Run, RunId, RunRequest, RunStatus, ToolSpec},
    service::{AnswerOutcome, Caller, Error, NewRun, Placement, Result, Service, segment::Segment},
    shares::Held,
    store::{AdmissionSnapshot, Chat, ChatUpdate, RecentChat, StoreError, StoredUserMessage, ThreadRef},
};

/// An attempt is lost to a racing request, or spent on a run that is in the way.
const MAX_ATTEMPTS: usize = 8;
/// The longest wait for that run to end, unless `request_timeout_secs` is shorter.
const SUPERSEDE_TIMEOUT: Duration = Duration::from_secs(20);

pub struct ChatRequest<'a> {
    pub agent: String,
    pub chat_id: ChatId,
    pub conversation: &'a Conversation,
    pub client_tools: Vec<ToolSpec>,
    /// For the run that the request starts.
    pub metadata: Json,
    /// What, beside the conversation, tells this request from another.
    pub key: String,
}

/// The run that has been started for the very message that a conversation ends with.
pub struct EarlierRun<'a> {
    pub run: &'a Run,
    pub same_key: bool,
}

/// What an attempt starts from.
struct Found {
    chat: Option<RecentChat>,
    snapshot: Option<AdmissionSnapshot>,
    /// For the chat's messages.
    held: Held,
}

impl Service {
    /// `is_repeat` says whether the client wants the earlier run again, and not another answer.
    pub async fn send_to_chat(
        &self,
        caller: &Caller,
        request: ChatRequest<'_>,
        is_repeat: impl Fn(EarlierRun) -> bool,
    ) -> Result<Segment> {
        let read_chat = async || {
            let from = request.conversation.read_from();
            let held = self.runtime.memory.nothing();
            let chat = self.store.recent_chat(&caller.owner, request.chat_id.as_str(), from, &held).await?;
            Ok(Found { chat, snapshot: None, held })
        };
        let run = RunRequest { agent: Some(request.agent.clone()), ..RunRequest::default() };
        let thread = Some(ThreadRef::OfChat(request.chat_id.as_str()));
        let (snapshot, mut found) =
            tokio::try_join!(self.admission_snapshot(caller, thread, &run, None), read_chat())?;
        let stored = snapshot.agent.clone();
        let agent = self.choose_agent(caller, &request.agent, None, stored.as_ref())?.definition;
        found.snapshot = Some(snapshot);
        let mut attempts = 1;
        let deadline = Instant::now() + SUPERSEDE_TIMEOUT.min(self.config.server.request_timeout);
        loop {
            match self.try_send(caller, &request, agent, found, &is_repeat, deadline).await {
                Err(Error::ThreadBusy(_) | Error::ChatChanged)
                    if attempts < MAX_ATTEMPTS && Instant::now() < deadline => {}
                result => return result,
            }
            attempts += 1;
            found = read_chat().await?;
        }
    }

    /// The chat's latest answer from its start, unless a client has had its end or it has expired.
    pub async fn resume_chat(&self, caller: &Caller, agent: &str, id: &ChatId) -> Result<Option<Segment>> {
        self.ensure_agent(caller, agent).await?;
        let Some(chat) = self.store.chat(&caller.owner, id.as_str()).await?.filter(|chat| !chat.delivered)
        else {
            return Ok(None);
        };
        let run = self.store.run(chat.run_id).await?;
        match self.rejoin(caller, run.id, run.key(), &ClientReply::default()).await {
            Err(Error::EventsExpired(_)) => Ok(None),
            segment => segment.map(Some),
        }
    }

    async fn try_send(
        &self,
        caller: &Caller,
        request: &ChatRequest<'_>,
        agent: &AgentDefinition,
        found: Found,
        is_repeat: impl Fn(EarlierRun) -> bool,
        deadline: Instant,
    ) -> Result<Segment> {
        let chat = found.chat.as_ref().map(|recent| recent.chat);
        let stored = match found.chat {
            Some(recent) => self.stored_chat(recent, request.conversation, &found.held).await?,
            None => StoredChat::default(),
        };
        let overlap = Overlap::new(&stored, request.conversation);
        let reply = &request.conversation.reply;
        if let Some(StoredUserMessage { run_id: Some(id), request_digest, .. }) = overlap.resent()
            && let Some(run) = self.find_run(*id).await?
        {
            let same_key = *request_digest == Some(digest(request.key.as_bytes()));
            if !same_key && reply.run_id.is_some_and(|theirs| theirs != run.id && !stored.has_message(theirs))
            {
                return Err(Error::NotPaused(
                    "messages: the last one is from an answer that has since been replaced; regenerate it",
                ));
            }
            if !reply.steps.is_empty() || is_repeat(EarlierRun { run: &run, same_key }) {
                return self.rejoin(caller, run.id, run.key(), reply).await;
            }
        }

        let overlap = overlap.for_new_run();
        let mut new = self.next_chat_run(request, agent, chat, &overlap)?;
        caller.sign(&caller.owner, &mut new.run.preamble);
        let started = self.start_run_with(caller, new, found.snapshot).await;
        if let (Err(Error::ThreadBusy(_) | Error::ChatChanged), Some(chat)) = (&started, chat) {
            timeout_at(deadline, self.cancel_or_await_run(caller, chat, &overlap)).await.unwrap_or(Ok(()))?;
        }
        Ok(self.read_chat_segment(caller, started?, Default::default()))
    }

    /// Reads more of the thread only if the client's copy differs before the last turn.
    async fn stored_chat(
        &self,
        recent: RecentChat,
        conversation: &Conversation,
        held: &Held,
    ) -> Result<StoredChat> {
        let RecentChat { chat, user_messages, start, mut tail } = recent;
        let needed = StoredChat::tail_start(chat.length, &user_messages, conversation);
        if needed < start && !conversation.is_partial {
            tail = self.store.messages_after(chat.thread_id, BlockId(needed - 1), held).await?;
        }
        tail.retain(|message| message.block_id.0 >= needed);
        Ok(StoredChat::new(chat.length, user_messages, tail))
    }

    fn next_chat_run(
        &self,
        request: &ChatRequest<'_>,
        agent: &AgentDefinition,
        chat: Option<Chat>,
        overlap: &Overlap<'_>,
    ) -> Result<NewRun> {
        let tools = agent.tools().iter().filter_map(|name| self.config.tools.get(name));
        let configured = tools.filter(|tool| tool.url.is_none());
        // A front end announces each tool that it implements, also one that the agent declares for it.
        let mut client_tools = request.client_tools.clone();
        client_tools.retain(|theirs| configured.clone().all(|ours| ours.spec.name != theirs.name));
        let unguarded = configured.filter(|tool| !tool.approval).map(|tool| &tool.spec);
        let theirs: HashSet<&str> = unguarded.chain(&client_tools).map(|tool| tool.name.as_str()).collect();

        let Change { keep, preamble, input, user_messages } =
            Change::new(overlap, &theirs, digest(request.key.as_bytes()))?;
        let chat_id = request.chat_id.as_str().to_owned();
        let agent = request.agent.clone();
        let mut metadata = request.metadata.clone();
        metadata.insert("chat_id".into(), json!(chat_id));
        let additional_instructions = request.conversation.joined_instructions();
        let overrides = Overrides { additional_instructions, client_tools, ..Overrides::default() };
        let run =
            RunRequest { agent: Some(agent.clone()), preamble, input, overrides, ..RunRequest::default() };
        let placement = Placement::Chat(ChatUpdate { chat_id, agent, from: chat, keep, user_messages });
        Ok(NewRun { metadata, ..NewRun::new(run, placement) })
    }

    /// A run from before a fork goes when its own thread is deleted.
    async fn find_run(&self, id: RunId) -> Result<Option<Run>> {
        match self.store.run(id).await {
            Err(StoreError::NotFound(_)) => Ok(None),
            run => Ok(Some(run?)),
        }
    }

    /// Cancels the chat's latest run if the user has moved on from it, and waits for it if it may be another
    /// device's. A run from the REST API is left alone.
    async fn cancel_or_await_run(&self, caller: &Caller, chat: Chat, overlap: &Overlap<'_>) -> Result<()> {
        let run = self.store.run(chat.run_id).await?;
        // A single message does not say what its device has seen, and a pause may last for a day.
        if overlap.is_behind() && !(overlap.conversation.is_partial && run.is_idle()) {
            return Ok(self.log.wait(&run.into_address(), Run::is_settled).await.map(drop)?);
        }
        self.answer_before_cancel(caller, &run, overlap.first_unmatched()).await?;
        let mut tx = self.store.begin().await?;
        tx.drop_steering(run.thread_id).await?;
        tx.commit().await?;
        self.cancel_run(run).await.map(drop)
    }

    /// A cancel would record a call that the client has made, or the user has approved, as never made.
    async fn answer_before_cancel(&self, caller: &Caller, run: &Run, reply: &ClientReply) -> Result<()> {
        let answers = reply.answers(&run.outcome.pending_actions);
        if run.status != RunStatus::Paused
            || answers.len() < run.outcome.pending_actions.len()
            || answers.iter().all(|answer| answer.approved == Some(false))
        {
            return Ok(());
        }
        let mut reader = self.log.reader(&run.owner, run.key(), self.store.log_head(run.key()).await?.head);
        match self.answer_in_chat(caller, run, reply, &answers).await {
            Ok(AnswerOutcome::Stored | AnswerOutcome::StoredChanged) => {
                _ = reader.skip_to(&["iteration_start", "execution_paused", "execution_complete"]).await
            }
            // The client sends a refused approval again with every later message, which must not block the chat.
            Ok(AnswerOutcome::PauseIsOver) | Err(Error::Forbidden(_) | Error::Blocked(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
