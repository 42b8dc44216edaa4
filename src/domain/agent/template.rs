//! `instructions_template`. Values are only ever printed, and never read as a template themselves.

use std::{collections::BTreeSet, io};

use minijinja::{
    Environment, Error, ErrorKind, UndefinedBehavior, Value, filters,
    machinery::{Instruction, Token, get_compiled_template, tokenize},
    value::{Kwargs, Serde},
};
use serde_json::json;

use crate::domain::{Json, Timestamp};

/// Roughly the number of operations in one rendering.
const FUEL: u64 = 100_000;
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// Bounds how deep a chain of operations can get, and so the stack.
const MAX_TOKENS: usize = 1_000;
/// None of them puts one value in many places.
const FILTERS: &str = "abs capitalize default dictsort first float int items join last length list lower max min \
                       reject rejectattr replace round select selectattr sort split string title tojson trim upper";
/// minijinja's flag for `{% for … recursive %}`.
const RECURSIVE: u8 = 2;

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    // `{% if context.vip %}` may ask about a value that is not there; printing it is an error.
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_fuel(Some(FUEL));
    for function in ["debug", "dict", "namespace"] {
        environment.remove_global(function);
    }
    // The built-in one prints a missing value as null, and takes an indent of any size.
    environment.add_filter("tojson", |value: &Value| {
        if value.is_undefined() {
            return Err(Error::from(ErrorKind::UndefinedError));
        }
        filters::tojson(value, None, Kwargs::from_iter::<[(&str, Value); 0]>([]))
    });
    environment
}

/// Fuel pays for a list's places, but not for what they hold. A list that holds another twice, and so on, would be
/// cheap to build and endless to print. So a template may read lists and maps, and not build them.
pub fn check(source: &str) -> Result<(), String> {
    let environment = environment();
    let tokens = tokenize(source, false, environment.syntax().clone()).map_while(Result::ok);
    for (count, (token, _)) in tokens.enumerate() {
        if count == MAX_TOKENS {
            return Err(format!("its tags hold more than {MAX_TOKENS} names, values and signs"));
        }
        // Not told by its instruction, which a loop with a condition also uses.
        if matches!(token, Token::Plus) {
            return Err("there is no `+`; join text with `~`".into());
        }
    }
    let template = environment.template_from_str(source).map_err(|error| error.to_string())?;
    let instructions = &get_compiled_template(&template).instructions;
    (0..).map_while(|index| instructions.get(index)).try_for_each(|instruction| match instruction {
        Instruction::BuildList(Some(_)) | Instruction::BuildTuple(_) | Instruction::BuildMap(_) => {
            Err("a list or map in it can hold only constants".into())
        }
        Instruction::Mul => Err("`*` takes only small constants".into()),
        Instruction::PushLoop(flags) if flags & RECURSIVE != 0 => Err("a loop cannot be recursive".into()),
        Instruction::ApplyFilter(name, ..) if !FILTERS.split(' ').any(|filter| filter == *name) => {
            Err(format!("there is no filter `{name}`; the filters are: {FILTERS}"))
        }
        _ => Ok(()),
    })
}

/// `source` has passed [`check`].
pub fn render(source: &str, context: Option<&Json>) -> Result<String, String> {
    let values =
        json!({"context": context.unwrap_or(&Json::new()), "today": Timestamp::now().0.date_naive()});
    let environment = environment();
    let template = environment.template_from_str(source).map_err(|error| error.to_string())?;
    let mut output = Bounded(Vec::new());
    let Err(error) = template.render_captured_to(Serde(&values), &mut output) else {
        return String::from_utf8(output.0).map_err(|error| error.to_string());
    };
    let is_missing = |path: &String| {
        environment.globals().all(|(name, _)| name != path)
            && path.split('.').try_fold(&values, |value, key| value.get(key)).is_none()
    };
    let missing: BTreeSet<String> =
        template.undeclared_variables(true).into_iter().filter(is_missing).collect();
    Err(match error.kind() {
        ErrorKind::UndefinedError if !missing.is_empty() => {
            format!("there is no value for {}", Vec::from_iter(missing).join(", "))
        }
        ErrorKind::UndefinedError => {
            let line = source.lines().nth(error.line().unwrap_or(1) - 1).unwrap_or_default();
            let tags = line
                .split('{')
                .filter_map(|tag| tag.split_once('}'))
                .map(|(tag, _)| tag.trim_matches([' ', '%']));
            format!("there is no value for one of: {}", Vec::from_iter(tags).join(", "))
        }
        ErrorKind::OutOfFuel => format!("it takes more than {FUEL} steps"),
        ErrorKind::WriteFailure => format!("it gives more than {MAX_OUTPUT_BYTES} bytes"),
        _ => error.to_string(),
    })
}

struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
