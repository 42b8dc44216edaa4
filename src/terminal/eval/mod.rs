//! `eval`: runs cases as trials, and reports on them.

mod cases;
mod expectations;
mod export;
mod file;
mod grader;
mod junit;
mod past_runs;
mod report;
mod slips;
mod transcript;
mod trials;
mod yaml;

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

pub use self::export::export;
use self::{
    report::Verdict,
    trials::{Candidate, PreparedCase},
};
use super::{
    Ending,
    agents::Which,
    api::{Api, Identity},
    definition::Format,
    output,
};

#[derive(Args)]
pub struct Eval {
    /// Files of cases, in YAML
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take past runs as the cases, by the filters of GET /v1/runs, such as 'agent=support,metadata.team=sales'
    #[arg(long, value_name = "FILTER", conflicts_with = "files")]
    from_runs: Option<String>,
    /// How many past runs to take
    #[arg(long, value_name = "N", default_value = "20", requires = "from_runs")]
    limit: NonZeroUsize,
    /// The agent, in place of the one that the cases name
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    #[command(flatten)]
    which: Which,
    /// Take the agent's definition from this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["version", "draft"])]
    definition: Option<PathBuf>,
    /// Run each case this often, and give its pass rate
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeat: u16,
    /// How many trials run side by side
    #[arg(long, value_name = "N", default_value = "8")]
    jobs: NonZeroUsize,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a JSON report, or without a file print it in place of the table
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    json: Option<Option<PathBuf>>,
    #[command(flatten)]
    identity: Identity,
}

impl Eval {
    pub async fn run(mut self, model: Option<&str>) -> Result<Ending> {
        // In `--json cases.yaml`, the file is meant to be read. A report must never overwrite cases.
        let has_cases = |path: &Path| matches!(Format::of(path), Format::Yaml);
        self.files.extend(self.json.as_mut().and_then(|path| path.take_if(|path| has_cases(path))));
        ensure!(
            !self.junit.as_deref().is_some_and(has_cases),
            "--junit: needs a file for the report, such as report.xml"
        );
        ensure!(
            self.files.is_empty() == self.from_runs.is_some(),
            "give either a file of cases or --from-runs"
        );

        let api = &Api::new(&self.identity)?;
        let candidate = Candidate {
            agent: self.agent.clone(),
            which: self.which,
            definition: self.definition.clone(),
            model,
        };
        let prepared: Vec<PreparedCase> = match &self.from_runs {
            Some(filter) => past_runs::prepare(api, filter, self.limit.get(), &candidate).await?,
            None => cases::prepare(api, &self.files, &candidate).await?,
        };
        let report = trials::run_all(api, &prepared, self.repeat, self.jobs.get()).await?;

        let write = |path: &Path, text: String| {
            fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
        };
        match &self.json {
            Some(None) => output::json(&report)?,
            _ => report.print()?,
        }
        if let Some(Some(path)) = &self.json {
            write(path, format!("{:#}\n", json!(report)))?;
        }
        if let Some(path) = &self.junit {
            write(path, junit::render(&report)?)?;
        }
        let unrun = report.count(Verdict::Error);
        ensure!(unrun == 0, "{unrun} of {} could not run", report.cases.len());
        Ok(Ending::success_if(report.count(Verdict::Failed) == 0))
    }
}
