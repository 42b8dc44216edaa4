//! A file of cases.

use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

use anyhow::{Error, Result, anyhow};
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use serde_json::{Value, json};

use super::{
    expectations::Expectations,
    slips,
    yaml::{One, Several, Text, Written},
};
use crate::{
    config::read_text,
    domain::{CreateRun, GivenResult, Input, Json, ToolSpec, keep_null},
    service::ImportedMessage,
};

pub struct CaseFile {
    path: PathBuf,
    text: String,
    pub contents: Contents,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    #[serde(default, deserialize_with = "keep_null")]
    pub agent: Option<Text>,
    pub version: Option<i32>,
    #[serde(default)]
    pub draft: bool,
    pub definition: Option<PathBuf>,
    /// The model for rubrics that name none.
    pub grader: Option<String>,
    pub cases: Vec<One<Case>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: Text,
    #[serde(default, deserialize_with = "input")]
    pub input: Option<Input>,
    #[serde(default)]
    pub messages: Vec<ImportedMessage>,
    pub context: Option<Json>,
    #[serde(default)]
    pub files: Vec<String>,
    /// Further fields of the run.
    pub settings: Option<CreateRun>,
    #[serde(default)]
    pub tools: Tools,
    #[serde(default, deserialize_with = "keep_null")]
    pub expect: Option<Several<Expectations>>,
}

impl Case {
    pub fn expectations(&self) -> impl Iterator<Item = &Expectations> {
        self.expect.iter().flat_map(|all| &all.0)
    }
}

impl Written for Case {
    type Fields = Self;
    const EXPECTED: &str = "a case with a `name` and an `input`";

    fn from_fields(case: Self) -> Result<Self, String> {
        if case.input.is_none() && case.messages.is_empty() && case.files.is_empty() {
            return Err("a case needs an `input`, `messages` or `files`".into());
        }
        Ok(case)
    }
}

/// YAML takes `input: 42` for a number.
fn input<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Input>, D::Error> {
    let value = match Value::deserialize(deserializer)? {
        Value::Number(number) if number.is_f64() => {
            return Err(de::Error::custom("input: put this number in quotes"));
        }
        scalar @ (Value::Number(_) | Value::Bool(_)) => scalar.to_string().into(),
        other => other,
    };
    Option::deserialize(value).map_err(|error| de::Error::custom(format!("input: {error}")))
}

#[derive(Default)]
pub struct Tools(pub Vec<GivenResult>);

impl<'de> Deserialize<'de> for Tools {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Tools {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("tools' names, each with its result")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, written)) = map.next_entry::<String, Value>()? {
            let results = self.results_of(&name, written);
            self.0.extend(results.map_err(|cause| de::Error::custom(format!("{name}: {cause}")))?);
        }
        Ok(self)
    }
}

impl Tools {
    /// `written` is a result, an entry, or a list of entries.
    fn results_of(&self, name: &str, written: Value) -> Result<Vec<GivenResult>, String> {
        const FORM: &str = "each item has a `result` or an `error`, and may have `arguments`";
        if !ToolSpec::is_name(name) {
            return Err(format!("a tool's name must be {}", ToolSpec::NAME_RULE));
        }
        if self.0.iter().any(|given| given.name == name) {
            return Err("it is there twice; give it a list of results".into());
        }
        let is_entry = |fields: &Json| {
            let has_outcome = |key: &String| key == "result" || key == "error";
            fields.contains_key("arguments") || fields.len() == 1 && fields.keys().any(has_outcome)
        };
        let entries = match written {
            Value::Null => return Err("it has no result".into()),
            Value::Array(entries) if !entries.is_empty() => entries,
            entry if entry.as_object().is_some_and(is_entry) => vec![entry],
            result => vec![json!({"result": result})],
        };
        let read = |mut entry: Value| {
            entry.as_object_mut().ok_or(FORM)?.insert("name".into(), name.into());
            let given: GivenResult =
                serde_json::from_value(entry).map_err(|error| format!("{error}; {FORM}"))?;
            if given.result.is_some() == given.error.is_some() { Err(FORM.into()) } else { Ok(given) }
        };
        entries.into_iter().map(read).collect()
    }
}

impl CaseFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let at = |(line, cause): (usize, &str)| anyhow!("{}:{line}: {cause}", path.display());
        if let Some(slip) = slips::find(slips::MISREAD, &text) {
            return Err(at(slip));
        }
        let contents = yaml_serde::from_str(&text).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line());
            let slip = slips::find(slips::REFUSED, &text).filter(|(found, _)| *found == line);
            at(slip.unwrap_or((line, &error.to_string())))
        })?;
        let file = Self { path: path.into(), text, contents };
        file.check()?;
        Ok(file)
    }

    fn check(&self) -> Result<()> {
        let Contents { version, draft, definition, grader, cases, .. } = &self.contents;
        if cases.is_empty() {
            return Err(self.mistake(0, "cases", "there are no cases"));
        }
        if [version.is_some(), *draft, definition.is_some()].into_iter().filter(|is_set| *is_set).count() > 1
        {
            let key = if *draft { "draft:" } else { "version:" };
            return Err(self.mistake(0, key, "give only one of `version`, `draft` and `definition`"));
        }
        let mut names = HashSet::new();
        for (line, case) in self.cases() {
            if !names.insert(&case.name.0) {
                return Err(self.mistake(line, "", "another case has this name"));
            }
            if let Some(file) = case.files.iter().find(|file| !self.beside(file).is_file()) {
                return Err(self.mistake(
                    line,
                    file,
                    format!("there is no file {}", self.beside(file).display()),
                ));
            }
            if grader.is_none() && case.expectations().any(Expectations::lacks_grader) {
                return Err(self.mistake(
                    line,
                    "rubric",
                    "a rubric needs a `model`, or a `grader` at the top of the file",
                ));
            }
        }
        Ok(())
    }

    /// Each with the line of its name.
    pub fn cases(&self) -> impl Iterator<Item = (usize, &Case)> {
        let mut line = 0;
        self.contents.cases.iter().map(move |One(case)| {
            let mut later = (1..).zip(self.text.lines()).skip(line);
            let names_it =
                |text: &str| text.split_once("name").is_some_and(|(_, rest)| rest.contains(&case.name.0));
            line = later.find(|(_, text)| names_it(text)).map_or(line, |(number, _)| number);
            (line, case)
        })
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}:{}", self.path.display(), line.max(1))
    }

    /// At the first line that has `word`, from the line `from` on.
    fn mistake(&self, from: usize, word: &str, cause: impl fmt::Display) -> Error {
        let mut lines = (1..).zip(self.text.lines()).skip(from.saturating_sub(1));
        let found = lines.find(|(_, text)| text.contains(word) && !text.trim_start().starts_with('#'));
        anyhow!("{}: {cause}", self.place(found.map_or(from, |(number, _)| number)))
    }

    /// A relative path starts at the file's folder.
    pub fn beside(&self, path: impl AsRef<Path>) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path)
    }
}
