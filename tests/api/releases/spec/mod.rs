//! The spec has only grown: a client that was written to a release's spec still works.

mod compare;
mod examples;
mod shape;

use std::fs;

use super::fixture::{Release, SPEC};
use crate::support::*;

#[test]
fn the_spec_has_only_grown_since_every_release() {
    let current: Value = yaml_serde::from_str(&fs::read_to_string(crate::spec::PATH).unwrap()).unwrap();
    for release in Release::all() {
        let breaks = compare::breaks(&yaml_serde::from_str(&release.read(SPEC)).unwrap(), &current);
        assert!(breaks.is_empty(), "openapi.yaml breaks release {}:\n{}", release.name, breaks.join("\n"));
    }
}
