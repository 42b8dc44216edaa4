//! The network, programs and cryptography that reqsign asks of its user.

use std::{process::Stdio, time::Duration};

use aws_lc_rs::{digest, hmac, rand::SystemRandom, rsa, signature::RSA_PKCS1_SHA256};
use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use http_body_util::{BodyExt, Limited};
use reqsign_core::{
    CommandExecute, CommandOutput, Context, Error, HttpSend, OsEnv, Result, crypto::CryptoProvider,
};
use reqsign_file_read_tokio::TokioFileRead;
use reqwest::Client;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: usize = 1 << 20;

pub fn context(http: &Client) -> Context {
    Context::new()
        .with_env(OsEnv)
        .with_file_read(TokioFileRead)
        .with_http_send(Network(http.clone()))
        .with_command_execute(Programs)
        .with_crypto(AwsLc)
}

#[derive(Debug)]
struct Network(Client);

impl HttpSend for Network {
    async fn http_send(&self, request: http::Request<Bytes>) -> Result<http::Response<Bytes>> {
        let mut request = reqwest::Request::try_from(request).map_err(no_answer)?;
        *request.timeout_mut() = Some(REQUEST_TIMEOUT);
        let (head, body) =
            http::Response::from(self.0.execute(request).await.map_err(no_answer)?).into_parts();
        let body = Limited::new(body, MAX_ANSWER_BYTES).collect().await;
        let body = body.map_err(|_| Error::unexpected("the answer broke off").set_retryable(true))?;
        Ok(http::Response::from_parts(head, body.to_bytes()))
    }
}

fn no_answer(error: reqwest::Error) -> Error {
    let error = anyhow::Error::new(error.without_url());
    Error::unexpected(format!("no answer: {}", error.root_cause())).with_source(error).set_retryable(true)
}

/// Runs what a credentials file names, such as an AWS profile's `credential_process`.
#[derive(Debug)]
struct Programs;

impl CommandExecute for Programs {
    async fn command_execute<'a>(&'a self, program: &'a str, args: &'a [&'a str]) -> Result<CommandOutput> {
        let mut command = tokio::process::Command::new(program);
        let output = command.args(args).stdin(Stdio::null()).kill_on_drop(true).output().await?;
        // Its stderr would be quoted in a run's error, and may hold a secret.
        Ok(CommandOutput {
            status: output.status.code().unwrap_or(-1),
            stdout: output.stdout,
            stderr: Vec::new(),
        })
    }
}

/// TLS links aws-lc already; reqsign's own provider would add a second RSA.
#[derive(Debug)]
struct AwsLc;

impl CryptoProvider for AwsLc {
    fn sha1(&self, input: &[u8]) -> Result<[u8; 20]> {
        array(digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, input))
    }

    fn sha256(&self, input: &[u8]) -> Result<[u8; 32]> {
        array(digest::digest(&digest::SHA256, input))
    }

    fn hmac_sha1(&self, key: &[u8], input: &[u8]) -> Result<[u8; 20]> {
        array(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, key), input))
    }

    fn hmac_sha256(&self, key: &[u8], input: &[u8]) -> Result<[u8; 32]> {
        array(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), input))
    }

    fn rsa_pkcs1v15_sha256_sign(&self, pem: &[u8], message: &[u8]) -> Result<Vec<u8>> {
        let sign = || {
            let base64: String =
                str::from_utf8(pem).ok()?.lines().filter(|line| !line.starts_with('-')).collect();
            let der = BASE64_STANDARD.decode(base64).ok()?;
            let key = rsa::KeyPair::from_pkcs8(&der).or_else(|_| rsa::KeyPair::from_der(&der)).ok()?;
            let mut signature = vec![0; key.public_modulus_len()];
            key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), message, &mut signature).ok()?;
            Some(signature)
        };
        sign().ok_or_else(|| Error::credential_invalid("`private_key` is not an RSA key in PEM"))
    }
}

fn array<const N: usize>(digest: impl AsRef<[u8]>) -> Result<[u8; N]> {
    digest.as_ref().try_into().map_err(|_| Error::unexpected("a digest has the wrong length"))
}
