//! Typed reading of the TOML file, with errors that name the file, line and key.
//!
//! This walks the parsed document itself, because the errors of `toml` and serde quote the line or
//! the value at fault, and either may hold a key.
//!
//! Reading goes on past a mistake, so that all are reported at once. A wrong value that is optional counts as absent, and
//! a table that cannot do without it is left out.

use std::{cell::RefCell, fmt::Display, ops::RangeInclusive, time::Duration};

use anyhow::{Error, Result, anyhow};
use serde::de::{DeserializeOwned, value::StrDeserializer};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::env::Env;
use crate::domain::Json;

/// From a millisecond to a year.
pub const SECONDS: RangeInclusive<f64> = 0.001..=31_536_000.0;

pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub env: &'a Env,
    mistakes: RefCell<Vec<Error>>,
    /// The names of the tables that were left out.
    broken: RefCell<Vec<String>>,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str, env: &'a Env) -> Self {
        Self { name, text, env, mistakes: RefCell::default(), broken: RefCell::default() }
    }

    /// Notes a mistake, unless it only follows from an earlier one by naming a table that was left out.
    fn keep<T>(&self, read: Result<T>) -> Option<T> {
        let mistake = match read {
            Ok(value) => return Some(value),
            Err(mistake) => mistake,
        };
        let message = mistake.to_string();
        let is_named = |name: &String| {
            [format!(".{name}]"), format!("`{name}`"), format!("`{name}__")]
                .iter()
                .any(|it| message.contains(it))
        };
        if !self.broken.borrow().iter().any(is_named) {
            self.mistakes.borrow_mut().push(mistake);
        }
        None
    }

    /// `read` is what has come of the whole file. The error has a line for each mistake, in the file's order.
    pub fn finish<T>(&self, read: Result<T>) -> Result<T> {
        let value = self.keep(read);
        let mut mistakes = Vec::from_iter(self.mistakes.take().iter().map(|mistake| format!("{mistake:#}")));
        let line =
            |mistake: &String| mistake.strip_prefix(self.name)?.split(':').nth(1)?.parse::<usize>().ok();
        mistakes.sort_by_key(line);
        mistakes.dedup();
        match value {
            Some(value) if mistakes.is_empty() => Ok(value),
            _ => Err(anyhow!(mistakes.join("\nerror: "))),
        }
    }

    pub fn parse(&self) -> Result<DeValue<'a>> {
        match DeTable::parse(self.text) {
            Ok(table) => Ok(DeValue::Table(table.into_inner())),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                Err(self.error(offset, format_args!("not valid TOML: {}", error.message())))
            }
        }
    }

    fn error(&self, offset: usize, message: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {message}", self.name)
    }
}

/// A place in the file, which may be empty. An absent table or list reads as an empty one; any other
/// absent value is an error, unless it is read through `optional` or `or`.
#[derive(Clone)]
pub struct Field<'a> {
    source: &'a Source<'a>,
    path: String,
    offset: usize,
    value: Option<&'a DeValue<'a>>,
}

impl<'a> Field<'a> {
    pub fn root(source: &'a Source<'a>, document: &'a DeValue<'a>) -> Self {
        Self { source, path: String::new(), offset: 0, value: Some(document) }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        self.source.error(self.offset, format_args!("{}: {cause}", self.path))
    }

    pub fn ensure(&self, holds: bool, cause: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(cause)) }
    }

    /// Notes a mistake for the end, so that reading can go on.
    pub fn keep<T>(&self, read: Result<T>) -> Option<T> {
        self.source.keep(read)
    }

    pub fn is_set(&self) -> bool {
        self.value.is_some()
    }

    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        Ok(if self.is_set() { self.keep(read(self)) } else { None })
    }

    pub fn or<T>(&self, default: T, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        Ok(self.optional(read)?.unwrap_or(default))
    }

    /// The fields of a table that may have these keys and no others.
    pub fn table<const N: usize>(&self, keys: [&str; N]) -> Result<[Self; N]> {
        let mut fields = keys.map(|key| self.child(key, self.offset, None));
        for (key, field) in self.entries()? {
            match keys.iter().position(|known| *known == key) {
                Some(index) => fields[index] = field,
                None => {
                    _ = self.keep(
                        field.ensure(false, format!("unknown key; the keys here are {}", keys.join(", "))),
                    )
                }
            }
        }
        Ok(fields)
    }

    /// The field of a table under this key, which may be absent.
    pub fn get(&self, key: &str) -> Self {
        match self.value.and_then(DeValue::as_table).and_then(|table| table.get_key_value(key)) {
            Some((name, value)) => self.child(key, name.span().start, Some(value.get_ref())),
            None => self.child(key, self.offset, None),
        }
    }

    /// The field at a path such as `pruner.curator` or `tools[1]`.
    pub fn at(&self, path: &str) -> Self {
        let (keys, index) = path.split_once('[').unwrap_or((path, ""));
        let field = keys.split('.').fold(self.clone(), |table, key| table.get(key));
        field.item(index.strip_suffix(']').and_then(|index| index.parse().ok()))
    }

    /// This list's item at `index`, or else this field.
    pub fn item(self, index: Option<usize>) -> Self {
        let items = self.value.and_then(DeValue::as_array);
        match items.zip(index).and_then(|(items, index)| items.get(index)) {
            Some(item) => Self { offset: item.span().start, value: Some(item.get_ref()), ..self },
            None => self,
        }
    }

    /// A table whose keys the user chooses, in the file's order.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let Some(value) = self.value else { return Ok(Vec::new()) };
        let table = value.as_table().ok_or_else(|| self.expected("a table"))?;
        let mut entries: Vec<(&str, Self)> = table
            .iter()
            .map(|(key, value)| (&**key.get_ref(), key.span().start, value.get_ref()))
            .map(|(key, offset, value)| (key, self.child(key, offset, Some(value))))
            .collect();
        entries.sort_by_key(|(_, field)| field.offset);
        Ok(entries)
    }

    pub fn map<T, M: FromIterator<(String, T)>>(
        &self,
        mut read: impl FnMut(&str, &Self) -> Result<T>,
    ) -> Result<M> {
        let entry = |(key, field): (&str, Self)| {
            let value = self.keep(read(key, &field));
            if value.is_none() && field.value.is_some_and(DeValue::is_table) {
                self.source.broken.borrow_mut().push(key.into());
            }
            Some((key.to_owned(), value?))
        };
        Ok(self.entries()?.into_iter().filter_map(entry).collect())
    }

    pub fn list<T>(&self, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        let Some(value) = self.value else { return Ok(Vec::new()) };
        let items = value.as_array().ok_or_else(|| self.expected("a list in [brackets]"))?;
        let fields = items.iter().map(|item| Self {
            offset: item.span().start,
            value: Some(item.get_ref()),
            ..self.clone()
        });
        let mut values: Vec<Result<T>> = fields.map(|item| read(&item)).collect();
        // The list fails with its last mistake, since a shorter one could cause others.
        let last_mistake = values.iter().rposition(Result::is_err).and_then(|last| values.remove(last).err());
        let values = values.into_iter().filter_map(|value| self.keep(value)).collect();
        last_mistake.map_or(Ok(values), Err)
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.and_then(DeValue::as_bool).ok_or_else(|| self.expected("true or false"))
    }

    pub fn string(&self) -> Result<String> {
        self.value.and_then(DeValue::as_str).map(str::to_owned).ok_or_else(|| self.expected("a string"))
    }

    /// A string that passes `check`.
    pub fn checked(&self, check: impl FnOnce(&str) -> Result<(), String>) -> Result<String> {
        let text = self.string()?;
        check(&text).map_err(|cause| self.error(cause))?;
        Ok(text)
    }

    /// Expands a string's variables, then parses it. `parse` must not quote the string in an error,
    /// as it may be secret.
    pub fn expanded<T>(&self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        self.source
            .env
            .expand(&self.string()?)
            .and_then(|text| parse(&text))
            .map_err(|cause| self.error(cause))
    }

    /// One of an enum's names.
    pub fn variant<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(StrDeserializer::<serde::de::value::Error>::new(&self.string()?))
            .map_err(|error| self.error(error.to_string().replace("unknown variant", "unknown value")))
    }

    pub fn integer<T: TryFrom<i64> + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Result<T> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let Some(DeValue::Integer(_)) = self.value else { return Err(self.expected(&wanted)) };
        let number = self.json()?.as_i64().and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.error(format!("must be {wanted}")))
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        let Some(DeValue::Integer(_) | DeValue::Float(_)) = self.value else {
            return Err(self.expected(&wanted));
        };
        let number = self.json()?.as_f64();
        number.filter(|number| range.contains(number)).ok_or_else(|| self.error(format!("must be {wanted}")))
    }

    pub fn seconds_or(&self, default: u64) -> Result<Duration> {
        self.or(Duration::from_secs(default), |field| field.number(SECONDS).map(Duration::from_secs_f64))
    }

    pub fn json_object(&self) -> Result<Json> {
        self.map(|_, field| field.json())
    }

    /// Deserializes a table with serde, leaving out the keys in `except`. Each of `T`'s fields must be optional.
    pub fn deserialize_except<T: DeserializeOwned>(&self, except: &[&str]) -> Result<T> {
        let mut fields = self.json_object()?;
        fields.retain(|key, _| !except.contains(&key.as_str()));
        let deserialize = |fields: Json| {
            serde_path_to_error::deserialize::<_, T>(Value::Object(fields)).map_err(|error| {
                let path = error.path().to_string();
                let mut message = error.inner().to_string();
                if message.starts_with("unknown field") && !path.contains('.') {
                    message.extend(except.iter().map(|key| format!(", `{key}`")));
                }
                self.at(&path).serde_error(&message)
            })
        };
        fields.retain(|key, value| {
            self.keep(deserialize(Json::from_iter([(key.clone(), value.clone())]))).is_some()
        });
        deserialize(fields)
    }

    /// Rewords a serde error in TOML's terms. A value of the wrong type is not quoted, since it may
    /// be a misplaced secret.
    fn serde_error(&self, message: &str) -> Error {
        if !message.starts_with("invalid") {
            let message = message.replace("unknown field", "unknown key");
            return self.error(message.replace("unknown variant", "unknown value"));
        }
        if message.starts_with("invalid value: integer") {
            return self.error("the number is out of range");
        }
        let wanted = message.rsplit(", expected ").next().unwrap_or_default();
        self.expected(match wanted {
            "a sequence" => "a list in [brackets]",
            "a boolean" => "true or false",
            "u32" | "u64" | "i64" => "a whole number",
            "unit" | "string or map" => "a string",
            "f64" => "a number",
            _ if wanted == "a map" || wanted.starts_with("struct") => "a table",
            _ => wanted,
        })
    }

    fn json(&self) -> Result<Value> {
        let number = match self.value {
            None => return Ok(Value::Null),
            Some(DeValue::String(text)) => return Ok(text.as_ref().into()),
            Some(DeValue::Boolean(flag)) => return Ok((*flag).into()),
            Some(DeValue::Datetime(time)) => return Ok(time.to_string().into()),
            Some(DeValue::Array(_)) => return self.list(Self::json).map(Value::Array),
            Some(DeValue::Table(_)) => return self.json_object().map(Value::Object),
            Some(DeValue::Integer(digits)) => {
                i64::from_str_radix(digits.as_str(), digits.radix()).ok().map(Into::into)
            }
            Some(DeValue::Float(digits)) => {
                digits.as_str().parse().ok().and_then(serde_json::Number::from_f64)
            }
        };
        number.map(Value::Number).ok_or_else(|| self.error("the number is out of range"))
    }

    fn child(&self, key: &str, offset: usize, value: Option<&'a DeValue<'a>>) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        let path =
            if bare { format!("{}{dot}{key}", self.path) } else { format!("{}{dot}{key:?}", self.path) };
        Self { source: self.source, path, offset, value }
    }

    fn expected(&self, wanted: &str) -> Error {
        match self.value {
            Some(found) => self.error(format!("expected {wanted}, found {}", found.type_str())),
            None => self.error("this key is required"),
        }
    }
}
