//! Makes trials of the cases in files.

use std::{collections::HashMap, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{
    expectations::Expectations,
    file::{Case, CaseFile},
    trials::{Candidate, PreparedCase, Standard},
    yaml::One,
};
use crate::{
    config::DEFAULT_AGENT,
    terminal::{
        agents::Which,
        api::{self, Api},
    },
};

/// All files are read first, so that a mistake in one costs no run.
pub async fn prepare(api: &Api, paths: &[PathBuf], asked: &Candidate<'_>) -> Result<Vec<PreparedCase>> {
    let files: Vec<CaseFile> = paths.iter().map(|path| CaseFile::read(path)).collect::<Result<_>>()?;
    // A wrong address or key is one error, and not one for each case.
    api.get::<Value>(&["me"], &[]).await?;
    let mut uploads = HashMap::new();
    let mut prepared = Vec::new();
    for file in files {
        let base = candidate_of(&file, asked)
            .request(api, file.contents.agent.as_ref().map_or(DEFAULT_AGENT, |agent| &agent.0))
            .await?;
        let mut requests = Vec::new();
        for (line, case) in file.cases() {
            let mut attached = Vec::new();
            for path in case.files.iter().map(|path| file.beside(path)) {
                if !uploads.contains_key(&path) {
                    uploads.insert(path.clone(), api.upload(&path).await.with_context(|| file.place(line))?);
                }
                attached.push(uploads[&path].clone());
            }
            requests.push((file.place(line), request(base.clone(), case, &attached)));
        }
        for (One(case), (source, request)) in file.contents.cases.into_iter().zip(requests) {
            let name = case.name.0.clone();
            prepared.push(PreparedCase {
                name,
                source,
                request,
                standard: Standard::of(case, file.contents.grader.clone()),
            });
        }
    }
    Ok(prepared)
}

/// The command line wins over the file.
fn candidate_of<'a>(file: &CaseFile, asked: &Candidate<'a>) -> Candidate<'a> {
    if asked.which.draft || asked.which.version.is_some() || asked.definition.is_some() {
        return asked.clone();
    }
    Candidate {
        which: Which { version: file.contents.version, draft: file.contents.draft },
        definition: file.contents.definition.as_ref().map(|path| file.beside(path)),
        ..asked.clone()
    }
}

fn request(mut request: Value, case: &Case, files: &[Value]) -> Value {
    let run = &mut request["run"];
    run["input"] = api::input(json!(case.input), files);
    run["context"] = json!(case.context);
    for (name, value) in json!(case.settings).as_object().into_iter().flatten() {
        if run[name].is_null() {
            run[name] = value.clone();
        }
    }
    run["metadata"]["eval_case"] = case.name.0.as_str().into();
    request["messages"] = json!(case.messages);
    request["tools"] = json!(case.tools.0);
    request["expected_tools"] = case.expectations().flat_map(Expectations::forbidden_tools).collect();
    request
}
