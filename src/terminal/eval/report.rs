//! What has come of the cases, for people and as JSON.

use std::{collections::BTreeSet, io};

use anstyle::Style;
use serde::Serialize;

use super::{grader::Grade, past_runs::Comparison, trials::PreparedCase};
use crate::terminal::output::{self, BAD, Cell, FAINT, GOOD, NOTICE, PLAIN, STRONG, brief, dollars};

const NAME_CHARS: usize = 80;
const CAUSE_CHARS: usize = 1000;

/// From the best to the worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    #[default]
    Passed,
    Failed,
    /// It could not run.
    Error,
}

impl Verdict {
    pub fn style(self) -> Style {
        match self {
            Self::Passed => GOOD,
            Self::Failed => BAD,
            Self::Error => NOTICE,
        }
    }
}

/// One trial of a case.
#[derive(Default, Serialize)]
pub struct Attempt {
    #[serde(rename = "result")]
    pub verdict: Verdict,
    pub failures: Vec<String>,
    pub model_graded: Vec<Grade>,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    pub agent: Option<String>,
    pub agent_version: Option<i32>,
    pub run_id: Option<String>,
    pub link: Option<String>,
    pub output: Option<String>,
    pub cost_usd: Option<f64>,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct CaseReport {
    pub name: String,
    pub source: String,
    /// The worst of its attempts'.
    #[serde(rename = "result")]
    pub verdict: Verdict,
    pass_rate: f64,
    pub attempts: Vec<Attempt>,
}

#[derive(Serialize)]
pub struct Report {
    passed: usize,
    failed: usize,
    errors: usize,
    /// Of the trials and the graders, as far as it is known.
    cost_usd: Option<f64>,
    pub cases: Vec<CaseReport>,
}

fn sum(costs: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    costs.flatten().reduce(|sum, cost| sum + cost)
}

impl CaseReport {
    pub fn new(prepared: &PreparedCase, attempts: Vec<Attempt>) -> Self {
        let verdict = attempts.iter().map(|attempt| attempt.verdict).max().unwrap_or_default();
        let case = Self {
            name: prepared.name.clone(),
            source: prepared.source.clone(),
            verdict,
            pass_rate: 0.0,
            attempts,
        };
        Self { pass_rate: case.passes() as f64 / case.attempts.len() as f64, ..case }
    }

    fn passes(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.verdict == Verdict::Passed).count()
    }

    pub fn passes_in_words(&self) -> String {
        format!("{}/{} ({:.0}%)", self.passes(), self.attempts.len(), 100.0 * self.pass_rate)
    }

    fn mean(&self, figure: impl Fn(&Attempt) -> Option<f64>) -> Option<f64> {
        Some(
            sum(self.attempts.iter().map(&figure))? / self.attempts.iter().filter_map(&figure).count() as f64,
        )
    }

    /// What the table shows of it, under each heading that applies.
    fn cells(&self) -> Vec<(&'static str, Cell)> {
        let is_graded = self.attempts.iter().any(|attempt| !attempt.model_graded.is_empty());
        let label = if is_graded { " (model-graded)" } else { "" };
        let change = self.mean(|attempt| attempt.comparison.as_ref()?.cost_change_usd);
        let differences =
            self.attempts.iter().filter_map(|it| it.comparison.as_ref()?.first_difference.as_ref());
        let difference = match differences.min_by_key(|it| (it.only_wording, it.step)) {
            Some(it) => format!("step {}{}", it.step, if it.only_wording { ", in wording" } else { "" }),
            None if self.verdict == Verdict::Error => "-".into(),
            None => "none".into(),
        };
        let mut cells = vec![
            ("result", Cell(self.verdict.style(), format!("{}{label}", self.verdict))),
            ("case", brief(&self.name, NAME_CHARS).into()),
        ];
        cells.extend((self.attempts.len() > 1).then(|| ("passed", self.passes_in_words().into())));
        cells.push(("cost", dollars(self.mean(|attempt| attempt.cost_usd)).into()));
        cells.push(("cost change", change.map_or("-".into(), |usd| format!("{usd:+.4}")).into()));
        cells.push(("first difference", difference.into()));
        cells
    }

    /// Each cause once, with the first run that had it.
    pub fn details(&self) -> Vec<(Style, String)> {
        let mut lines: Vec<(Style, String)> = Vec::new();
        for attempt in &self.attempts {
            let mut new =
                Vec::from_iter(attempt.failures.iter().map(|cause| (PLAIN, brief(cause, CAUSE_CHARS))));
            let met = attempt.model_graded.iter().filter(|grade| grade.passed);
            new.extend(
                met.take(if lines.is_empty() { usize::MAX } else { 0 })
                    .map(|it| (FAINT, brief(&it.to_string(), CAUSE_CHARS))),
            );
            let difference = attempt.comparison.as_ref().and_then(|it| it.first_difference.as_ref());
            let wording = difference.filter(|it| it.only_wording);
            new.extend(
                wording.map(|it| (FAINT, format!("step {} was {}, and is now {}", it.step, it.was, it.now))),
            );
            new.retain(|line| !lines.contains(line));
            if !new.is_empty() {
                lines.extend(new);
                lines.extend(attempt.link.clone().map(|link| (FAINT, link)));
            }
        }
        lines
    }
}

impl Report {
    pub fn new(cases: Vec<CaseReport>) -> Self {
        let count = |verdict| cases.iter().filter(|case| case.verdict == verdict).count();
        let attempts = cases.iter().flat_map(|case| &case.attempts);
        let costs =
            attempts.flat_map(|it| it.model_graded.iter().map(|grade| grade.cost_usd).chain([it.cost_usd]));
        Self {
            passed: count(Verdict::Passed),
            failed: count(Verdict::Failed),
            errors: count(Verdict::Error),
            cost_usd: sum(costs),
            cases,
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        match verdict {
            Verdict::Passed => self.passed,
            Verdict::Failed => self.failed,
            Verdict::Error => self.errors,
        }
    }

    pub fn print(&self) -> io::Result<()> {
        let compares = self.cases.iter().flat_map(|case| &case.attempts).any(|it| it.comparison.is_some());
        let applies =
            |(heading, _): &(&str, Cell)| compares || !["cost change", "first difference"].contains(heading);
        let mut headings = Vec::new();
        let mut rows = Vec::new();
        for case in &self.cases {
            let row;
            (headings, row) = case.cells().into_iter().filter(applies).unzip();
            rows.push(row);
        }
        output::table(&headings, rows)?;
        for case in &self.cases {
            let details = case.details();
            if !details.is_empty() {
                output::line(STRONG, format_args!("\n{} ({})", brief(&case.name, NAME_CHARS), case.source))?;
            }
            details
                .into_iter()
                .try_for_each(|(style, line)| output::line(style, format_args!("  {line}")))?;
        }
        let Self { passed, failed, errors, cost_usd, .. } = self;
        let errors = if *errors > 0 { format!(", {errors} could not run") } else { String::new() };
        let cost = cost_usd.map(|_| format!(", for {}", dollars(*cost_usd))).unwrap_or_default();
        let attempts = self.cases.iter().flat_map(|case| &case.attempts);
        let versions = BTreeSet::from_iter(attempts.filter_map(|it| it.agent.as_ref().zip(it.agent_version)));
        let versions =
            Vec::from_iter(versions.iter().map(|(agent, version)| format!("version {version} of {agent}")));
        let tested =
            if versions.is_empty() { String::new() } else { format!(", on {}", versions.join(" and ")) };
        output::line(STRONG, format_args!("\n{passed} passed, {failed} failed{errors}{cost}{tested}"))
    }
}
