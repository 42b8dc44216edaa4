//! `run`: one answer, or a chat.

use std::{
    io::{IsTerminal, stdin},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Args;
use reqwest::StatusCode;
use serde_json::{Value, json};

use super::{
    Ending,
    api::{self, Api, Identity, Refusal},
    follow::{self, Events, Printer},
    interrupt::Interrupts,
    lines::Lines,
    output::{self, BAD, FAINT, NOTICE},
    views,
};
use crate::domain::{Action, ActionType, Event, Json, PendingAction, filled_form, pauses};

#[derive(Args)]
pub struct Run {
    /// Without it, each line of standard input is a message
    text: Option<String>,
    /// Attach a file; may be repeated
    #[arg(long = "file", short, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, short, value_name = "NAME")]
    agent: Option<String>,
    /// Take this version or draft of the agent
    #[arg(long, value_name = "N")]
    version: Option<i32>,
    /// Go on with this thread
    #[arg(long, value_name = "ID")]
    thread: Option<String>,
    /// The run's trusted context, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Json>(text))]
    context: Option<Json>,
    /// Print each run as JSON once it has ended, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    identity: Identity,
}

struct Chat<'a> {
    api: &'a Api,
    options: &'a Run,
    model: Option<&'a str>,
    thread: Option<String>,
    /// They go with the next message.
    files: Vec<Value>,
    lines: Lines,
}

impl Run {
    pub async fn run(self, model: Option<&str>) -> Result<Ending> {
        let api = &Api::new(&self.identity)?;
        let mut files = Vec::new();
        for path in &self.files {
            files.push(api.upload(path).await?);
        }
        let mut chat =
            Chat { api, options: &self, model, thread: self.thread.clone(), files, lines: Lines::default() };
        let interrupts = &mut Interrupts::listen()?;
        match &self.text {
            Some(text) => chat.say(text, interrupts).await,
            None => chat.converse(interrupts).await,
        }
    }
}

impl Chat<'_> {
    async fn converse(&mut self, interrupts: &mut Interrupts) -> Result<Ending> {
        // A wrong address or key shows now, and not after the first message.
        interrupts.or_give_up(self.api.get::<Value>(&["me"], &[])).await?;
        let is_typed = stdin().is_terminal();
        let mut ending = Ending::Success;
        while let Some(Some(line)) = interrupts.race(self.lines.message()).await {
            match line.trim() {
                "" => {}
                text => match self.say(text, interrupts).await {
                    Ok(Ending::Success) => {}
                    Ok(Ending::Failure) => ending = Ending::Failure,
                    Err(error) if is_typed => output::remark(BAD, format_args!("error: {error:#}")),
                    Err(error) => return Err(error),
                },
            }
        }
        if is_typed && let Some(thread) = self.thread.as_ref() {
            output::remark(FAINT, format_args!("\nTo go on: runwire run --thread {thread}"));
        }
        Ok(if is_typed { Ending::Success } else { ending })
    }

    /// Ctrl-C cancels the run.
    async fn say(&mut self, text: &str, interrupts: &mut Interrupts) -> Result<Ending> {
        let body = json!({
            "input": api::input(text.into(), &self.files), "agent": self.options.agent, "model": self.model,
            "agent_version": self.options.version, "context": self.options.context, "background": true,
        });
        let path = self.thread.as_ref().map_or(vec!["runs"], |thread| vec!["threads", thread, "runs"]);
        let run: views::Run = interrupts.or_give_up(self.api.post(&path, &body)).await?;
        self.files.clear();
        self.thread = Some(run.thread_id);

        let mut printer = Printer::default();
        let followed = interrupts.race(self.follow(&run.id, &mut printer)).await.transpose()?;
        printer.end_answer()?;
        let ended = async {
            if followed.is_none() {
                output::remark(FAINT, "cancelling; press Ctrl-C again to leave at once");
                self.api.post::<Value>(&["runs", &run.id, "cancel"], &json!({})).await?;
            }
            self.api.get(&["runs", &run.id], &[]).await
        };
        let ended: Value = interrupts.or_give_up(ended).await?;
        if self.options.json {
            output::json(&ended)?;
        }
        Ok(follow::report_end(&views::Run::of(&ended)?))
    }

    /// Returns at the run's end, or at a pause that nobody here answers.
    async fn follow(&mut self, run_id: &str, printer: &mut Printer) -> Result<()> {
        let mut events = Events::new(self.api, run_id, None);
        while let Some(line) = events.next().await? {
            match Event::from_line(&line) {
                Some(Event::ExecutionPaused { .. } | Event::SubagentPaused { .. }) => {
                    // The event may be of a pause that has been answered since.
                    let run: views::Run = self.api.get(&["runs", run_id], &[]).await?;
                    for pause in pauses(&run.pending_actions) {
                        let Some(actions) = self.ask(pause).await else {
                            output::remark(
                                NOTICE,
                                format_args!("\nTo approve: runwire runs approve {run_id}"),
                            );
                            return Ok(());
                        };
                        self.answer(run_id, actions).await?;
                    }
                }
                Some(event) if !self.options.json => printer.show(event)?,
                _ => {}
            }
        }
        Ok(())
    }

    async fn ask(&mut self, pause: &[PendingAction]) -> Option<Vec<Value>> {
        let mut actions = Vec::new();
        for action in pause {
            let id = &action.tool_call_id;
            let call = views::show_action(action);
            actions.push(match action.action_type {
                ActionType::Approval => {
                    let answer = self.lines.answer(&format!("Approve {call}? [y/N] ")).await?;
                    let is_approved = matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
                    json!({"tool_call_id": id, "approved": is_approved})
                }
                ActionType::Authorization | ActionType::Elicitation => {
                    json!(self.ask_question(action).await?)
                }
                ActionType::ClientTool => {
                    json!({"tool_call_id": id, "result": self.lines.answer(&format!("Result of {call}: ")).await?.trim()})
                }
            });
        }
        Some(actions)
    }

    /// Asks until the answer fits the form, if there is one.
    async fn ask_question(&mut self, action: &PendingAction) -> Option<Action> {
        let (shown, prompt) = match &action.schema {
            Some(form) => (json!(form.get("properties")).to_string(), "The values as JSON, or `no`: "),
            None => (action.url.clone().unwrap_or_default(), "Press Enter once that is done, or type `no`: "),
        };
        let message = action.message.as_deref().unwrap_or_default();
        output::remark(NOTICE, format_args!("{}: {message}\n{shown}", action.tool_name));
        loop {
            let line = self.lines.answer(prompt).await?;
            let approved = !matches!(line.trim().to_lowercase().as_str(), "n" | "no");
            let answer = Action { approved: Some(approved), ..Action::to(action) };
            if !approved {
                return Some(answer);
            }
            let Some(form) = action.schema.as_ref() else { return Some(answer) };
            let content = serde_json::from_str(&line).map_err(|error| error.to_string());
            match content.and_then(|content| filled_form(form, content)) {
                Ok(content) => return Some(Action { content: Some(content), ..answer }),
                Err(cause) => output::remark(NOTICE, format_args!("{cause}")),
            }
        }
    }

    async fn answer(&self, run_id: &str, actions: Vec<Value>) -> Result<()> {
        let body = json!({"actions": actions});
        match self.api.post::<Value>(&["runs", run_id, "actions"], &body).await {
            Err(error) if Refusal::has_status(&error, StatusCode::FORBIDDEN) => {
                output::remark(NOTICE, format_args!("{error}; waiting for someone else to answer"));
                Ok(())
            }
            // Someone else was quicker, or the pause has expired.
            Err(error) if Refusal::has_status(&error, StatusCode::CONFLICT) => {
                output::remark(NOTICE, error);
                Ok(())
            }
            answered => answered.map(drop).with_context(|| format!("the run {run_id} still waits")),
        }
    }
}
