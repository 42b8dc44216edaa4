//! The facts about well-known models that ship in the binary.

use crate::config::{Cloud, Model, Provider, Vendor};

/// Searched in place, so it takes no heap, and an idle server never reads it.
const CATALOGUE: &str = include_str!("catalogue.txt");

/// What the catalogue has on the model that `provider` calls `name`.
pub fn find(provider: &Provider, name: &str) -> Option<Model> {
    let vendor = provider.vendor?;
    let on_bedrock = matches!(vendor, Vendor::Bedrock | Vendor::BedrockMantle);
    let region = match &provider.cloud {
        Some(Cloud::Bedrock { region }) => Some(region.as_str()),
        Some(Cloud::Vertex { region }) if region != "global" => Some("regional"),
        _ => None,
    };
    let name = match vendor {
        Vendor::Gemini | Vendor::Vertex => name.trim_start_matches("models/").trim_start_matches("google/"),
        // An ARN ends with the model's id.
        _ if on_bedrock => name.rsplit('/').next()?,
        _ => name,
    };
    // An inference profile is a model's id after a geography, as in `eu.anthropic.claude-…`.
    let in_profile = name.split_once('.').filter(|_| on_bedrock).map(|(_, model)| model);
    let vendor = <&str>::from(vendor);
    [name].into_iter().chain(in_profile).flat_map(|name| [name].into_iter().chain(undated(name))).find_map(
        |name| {
            let regional = region.and_then(|region| row(&format!("{vendor}/{region}/{name}")));
            regional.or_else(|| row(&format!("{vendor}/{name}")))
        },
    )
}

fn row(key: &str) -> Option<Model> {
    let start = format!("\n{key}\t");
    let at = memchr::memmem::find(CATALOGUE.as_bytes(), start.as_bytes())?;
    serde_json::from_str(CATALOGUE[at + start.len()..].lines().next()?).ok()
}

/// A snapshot's name without its date. No other suffix is dropped, since `-mini` or `-pro` is another model.
fn undated(name: &str) -> Option<&str> {
    ["-0000-00-00", "-00000000", "@00000000"].into_iter().find_map(|pattern| {
        let (model, date) = name.split_at_checked(name.len().checked_sub(pattern.len())?)?;
        (date.replace(|c: char| c.is_ascii_digit(), "0") == pattern).then_some(model)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_can_be_read() {
        for line in CATALOGUE.lines().filter(|line| !line.starts_with('#')) {
            let (key, facts) = line.split_once('\t').unwrap();
            assert!(key.split('/').next().unwrap().parse::<Vendor>().is_ok(), "{line}");
            assert!(serde_json::from_str::<Model>(facts).is_ok(), "{line}");
        }
    }
}
