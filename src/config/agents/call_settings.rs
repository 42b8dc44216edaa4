//! An agent's `tool_choice`, `stop` and the like.

use anyhow::Result;

use crate::{config::field::Field, domain::CallSettings};

/// The fields are in the order of [`CallSettings`].
pub fn read(table: &Field, fields: [&Field; 7]) -> Result<CallSettings> {
    let [tool_choice, parallel_tool_calls, stop, top_p, seed, presence_penalty, frequency_penalty] = fields;
    let settings = CallSettings {
        tool_choice: tool_choice.optional(Field::deserialize)?,
        parallel_tool_calls: parallel_tool_calls.optional(Field::boolean)?,
        stop: stop.optional(Field::deserialize)?,
        top_p: top_p.optional(|share| share.number(0.0..=1.0))?,
        seed: seed.optional(|seed| seed.integer(i64::MIN..=i64::MAX))?,
        presence_penalty: presence_penalty.optional(|penalty| penalty.number(-2.0..=2.0))?,
        frequency_penalty: frequency_penalty.optional(|penalty| penalty.number(-2.0..=2.0))?,
    };
    settings.check().map_err(|(name, cause)| table.absent(&name.to_string()).error(cause))?;
    Ok(settings)
}
