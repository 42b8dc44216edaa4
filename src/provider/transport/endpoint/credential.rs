//! What a cloud gives out for calling its models.

use std::time::SystemTime;

use reqsign_core::Error;

pub enum Credential {
    Bearer {
        token: String,
        expires: Option<SystemTime>,
        /// The Google Cloud project that is billed for a person's calls.
        quota_project: Option<String>,
    },
    Aws(reqsign_aws_v4::Credential),
}

impl Credential {
    pub fn expires(&self) -> Option<SystemTime> {
        match self {
            Self::Bearer { expires, .. } => *expires,
            Self::Aws(keys) => keys.expires_in.map(|time| time.as_system_time()),
        }
    }

    pub fn secrets(&self) -> Vec<String> {
        match self {
            Self::Bearer { token, .. } => vec![token.clone()],
            Self::Aws(keys) => [&keys.access_key_id, &keys.secret_access_key]
                .into_iter()
                .chain(&keys.session_token)
                .cloned()
                .collect(),
        }
    }
}

/// Puts `subject` before an error's message.
pub fn about(subject: &str, error: Error) -> Error {
    Error::new(error.kind(), format!("{subject}: {error}")).set_retryable(error.is_retryable())
}

/// The failure of a metadata service, which is asked last. Outside its cloud nothing answers, and it is
/// `advice` that helps, not another try.
pub fn from_last_resort(advice: &str, error: Error) -> Error {
    let is_absent = anyhow::Chain::new(&error).any(|cause| cause.is::<reqwest::Error>());
    let retryable = error.is_retryable() && !is_absent;
    about(&format!("{advice}; the metadata service gave none"), error).set_retryable(retryable)
}
