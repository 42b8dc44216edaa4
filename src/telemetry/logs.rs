//! Log lines on stderr, for a terminal or as JSON.

use std::{
    fmt,
    io::{IsTerminal, stderr},
};

use tracing::{Event, Subscriber};
use tracing_subscriber::{
    EnvFilter,
    fmt::{
        FmtContext, FormatEvent, FormatFields, FormattedFields,
        format::{JsonFields, Writer},
        time::{FormatTime, SystemTime},
    },
    registry::LookupSpan,
};

use crate::config::LogFormat;

pub fn init(format: LogFormat) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "runwire=info".into());
    // rmcp logs the URLs of MCP servers, which may hold keys.
    let filter = filter.add_directive("rmcp=off".parse().expect("a directive"));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr).with_target(false);
    // A failed write would be reported with `eprintln!`, which panics once the terminal has gone.
    let logs = logs.log_internal_errors(false);
    match format {
        LogFormat::Text => logs.with_ansi(stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().event_format(FlatJson).init(),
    }
}

/// Puts a span's fields beside the event's own, so that one query for `run_id` finds every line of a run.
struct FlatJson;

impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, JsonFields> for FlatJson {
    fn format_event(
        &self,
        context: &FmtContext<'_, S, JsonFields>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        line.write_str("{\"timestamp\":\"")?;
        SystemTime.format_time(&mut line)?;
        write!(line, "\",\"level\":\"{}\"", event.metadata().level())?;
        let mut own = String::new();
        context.format_fields(Writer::new(&mut own), event)?;
        write_members(&mut line, &own)?;
        if let Some(span) = context.parent_span()
            && let Some(fields) = span.extensions().get::<FormattedFields<JsonFields>>()
        {
            write_members(&mut line, fields)?;
        }
        line.write_str("}\n")
    }
}

fn write_members(line: &mut Writer<'_>, object: &str) -> fmt::Result {
    let members = object.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    match members {
        Some("") | None => Ok(()),
        Some(members) => write!(line, ",{members}"),
    }
}
