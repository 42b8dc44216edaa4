//! Runs trials side by side, and has each judged.

use std::{path::PathBuf, pin::pin, time::Instant};

use anyhow::{Result, bail};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::{
    expectations::Expectations,
    file::Case,
    grader,
    past_runs::Original,
    report::{Attempt, CaseReport, Report, Verdict},
    transcript::{Reach, Transcript},
    yaml::One,
};
use crate::{
    domain::{ErrorType, RunStatus},
    terminal::{
        agents::Which,
        api::{Api, Refusal},
        definition,
        interrupt::Interrupts,
        output::{self, FAINT, brief},
        views::Run,
    },
};

const WAIT_SECS: &str = "30";
const NAME_CHARS: usize = 60;

/// The agent that is tested.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub agent: Option<String>,
    pub which: Which,
    pub definition: Option<PathBuf>,
    pub model: Option<&'a str>,
}

impl Candidate<'_> {
    /// A request for a trial of it, without a case.
    pub async fn request(&self, api: &Api, agent: &str) -> Result<Value> {
        let agent = self.agent.as_deref().unwrap_or(agent);
        let definition = self.definition.as_ref().map(|path| definition::read(path, agent)).transpose()?;
        let version = self.which.version_of(api, agent).await?;
        Ok(
            json!({"run": {"agent": agent, "agent_version": version, "model": self.model}, "definition": definition}),
        )
    }
}

/// One case, ready to be run.
pub struct PreparedCase {
    pub name: String,
    /// Its file and line, or the link to its past run.
    pub source: String,
    pub request: Value,
    pub standard: Standard,
}

/// What a trial is held to.
pub enum Standard {
    Case { expect: Vec<Expectations>, grader: Option<String> },
    PastRun(Box<Original>),
}

impl Standard {
    pub fn of(case: Case, grader: Option<String>) -> Self {
        Self::Case { expect: case.expect.map(|all| all.0).unwrap_or_default(), grader }
    }
}

pub struct Trials<'a> {
    api: &'a Api,
    interrupted: CancellationToken,
}

pub async fn run_all(api: &Api, cases: &[PreparedCase], repeat: u16, at_once: usize) -> Result<Report> {
    let trials = &Trials { api, interrupted: CancellationToken::new() };
    let total = cases.len() * usize::from(repeat);
    let mut attempts: Vec<Vec<Attempt>> = cases.iter().map(|_| Vec::new()).collect();
    let indexes = (0..repeat).flat_map(|_| 0..cases.len());
    let starts = stream::iter(indexes).take_until(trials.interrupted.cancelled());
    let running = starts.map(|index| async move { (index, trials.attempt(&cases[index]).await) });
    let mut running = pin!(running.buffer_unordered(at_once));
    let mut interrupts = Interrupts::listen()?;
    for done in 1..=total {
        let Some(Some((index, attempt))) = interrupts.race(running.next()).await else {
            output::remark(FAINT, "cancelling; press Ctrl-C again to leave at once");
            trials.interrupted.cancel();
            interrupts.or_give_up(async { Ok(running.count().await) }).await?;
            bail!("interrupted");
        };
        let verdict = attempt.verdict;
        let name = brief(&cases[index].name, NAME_CHARS);
        output::remark(verdict.style(), format_args!("[{done}/{total}] {verdict} {name}"));
        attempts[index].push(attempt);
    }
    Ok(Report::new(
        cases.iter().zip(attempts).map(|(case, attempts)| CaseReport::new(case, attempts)).collect(),
    ))
}

impl Trials<'_> {
    /// Starts a trial, and waits for its end.
    pub async fn run(&self, mut request: Value) -> Result<Run> {
        request["run"]["background"] = true.into();
        request["run"]["stream"] = false.into();
        let mut run: Run = self.api.post(&["trials"], &request).await?;
        while !run.status.has_ended() {
            let waited = async { self.api.get(&["runs", &run.id], &[("wait", WAIT_SECS)]).await };
            run = match self.interrupted.run_until_cancelled(waited).await {
                Some(waited) => waited?,
                None => return self.api.post(&["runs", &run.id, "cancel"], &json!({})).await,
            };
        }
        Ok(run)
    }

    async fn attempt(&self, case: &PreparedCase) -> Attempt {
        let began = Instant::now();
        let mut attempt = Attempt::default();
        let judged = self.judge(case, &mut attempt).await;
        let is_blocked =
            |error: &anyhow::Error| error.downcast_ref::<Refusal>().is_some_and(|it| it.code == "blocked");
        attempt.verdict = match &judged {
            Err(error) if !is_blocked(error) => Verdict::Error,
            Ok(()) if attempt.failures.is_empty() => Verdict::Passed,
            _ => Verdict::Failed,
        };
        attempt.failures.extend(judged.err().map(|error| format!("{error:#}")));
        attempt.seconds = began.elapsed().as_secs_f64();
        attempt
    }

    /// An error says that the case could not be tried, as opposed to having failed.
    async fn judge(&self, case: &PreparedCase, attempt: &mut Attempt) -> Result<()> {
        let run = self.run(case.request.clone()).await?;
        attempt.agent.clone_from(&run.agent);
        attempt.agent_version = run.agent_version;
        attempt.run_id = Some(run.id.clone());
        attempt.link = Some(self.api.link_to(&run.id));
        attempt.output.clone_from(&run.output);
        attempt.cost_usd = run.cost_usd;
        let is_agents_fault = |error_type| {
            matches!(
                error_type,
                ErrorType::InvalidOutput | ErrorType::ContextLength | ErrorType::ContentFilter
            )
        };
        if run.status != RunStatus::Completed
            && !run.error.as_ref().is_some_and(|error| is_agents_fault(error.error_type))
        {
            bail!(run.shortfall().unwrap_or_default());
        }
        let transcript = Transcript::read(self.api, &run, Reach::OwnTurn).await?;
        let (expect, grader) = match &case.standard {
            Standard::Case { expect, grader } => (expect, grader),
            Standard::PastRun(original) => {
                original.compare(&run, &transcript, attempt);
                return Ok(());
            }
        };
        attempt.failures.extend(transcript.unanswered());
        if expect.iter().all(|it| it.stop_reason.is_none()) {
            attempt.failures.extend(run.shortfall());
        }
        attempt.failures.extend(expect.iter().flat_map(|it| it.failures(&run, &transcript)));
        for One(rubric) in expect.iter().filter_map(|it| it.rubric.as_ref()) {
            let model =
                rubric.model.as_ref().or(grader.as_ref()).expect("the file's check has found a model");
            let grade = grader::grade(self, model, &rubric.text.0, &run, &transcript).await?;
            attempt.failures.extend((!grade.passed).then(|| grade.to_string()));
            attempt.model_graded.push(grade);
        }
        Ok(())
    }
}
