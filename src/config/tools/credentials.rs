//! `[credentials]`, and the keys that encrypt them.

use anyhow::Result;

use crate::config::{env::Env, field::Field};

#[derive(Debug, Default)]
pub struct Credentials {}

pub fn read(_table: &Field, _env: &Env) -> Result<Credentials> {
    Ok(Credentials::default())
}
