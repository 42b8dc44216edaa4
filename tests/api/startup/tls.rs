//! TLS to Postgres, with a certificate authority of the test's own.

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::{MetadataExt, PermissionsExt, chown},
    path::Path,
    process::Command,
};

use runwire::PrivatePostgres;
use tempfile::TempDir;

use super::{echo, refusal};
use crate::support::*;

/// Another loopback address, so that the test can hold the same port on 127.0.0.1 and keep it for itself.
const HOST: &str = "127.0.0.2";

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Writes `NAME.crt` and `NAME.key`.
fn certificate(dir: &Path, name: &str, options: &str) {
    let line = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} \
         -keyout {name}.key -out {name}.crt {options}"
    );
    succeed(Command::new("openssl").args(line.split_whitespace()).current_dir(dir));
}

/// Runs a command when the test ends, however it ends.
struct Finally(Command);

impl Drop for Finally {
    fn drop(&mut self) {
        let _ = self.0.output();
    }
}

#[tokio::test]
#[ignore = "needs openssl"]
async fn it_verifies_the_certificate_of_a_database_that_demands_tls() {
    let temp = TempDir::new().unwrap();
    let dir = temp.path();
    fs::set_permissions(dir, fs::Permissions::from_mode(0o755)).unwrap();
    certificate(dir, "ours", "");
    certificate(dir, "other", "");
    let signed = "-CA ours.crt -CAkey ours.key -addext basicConstraints=CA:FALSE";
    certificate(dir, "server", &format!("{signed} -addext subjectAltName=IP:{HOST}"));

    // The private Postgres lends its programs and its data to one that listens on TCP.
    let private = PrivatePostgres::start(dir).await.unwrap();
    let password = "ALTER ROLE postgres PASSWORD 'p@ss/word'";
    succeed(private.command("psql").args(["-c", password, private.url().expose()]));
    let [mut start, mut restart, mut stop] = ["pg_ctl"; 3].map(|program| private.command(program));
    private.stop().await;

    let data = dir.join("postgres/data");
    let install_certificate = || {
        for name in ["server.crt", "server.key"] {
            fs::copy(dir.join(name), data.join(name)).unwrap();
            chown(data.join(name), Some(data.metadata().unwrap().uid()), None).unwrap();
        }
    };
    install_certificate();
    fs::write(data.join("pg_hba.conf"), "hostssl all all 127.0.0.0/8 scram-sha-256\n").unwrap();
    let reserved = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = reserved.local_addr().unwrap().port();
    stop.args(["stop", "-m", "immediate", "-D"]).arg(&data);
    let _stop = Finally(stop);
    let options = format!("-l -h {HOST} -p {port} -k ''");
    succeed(start.args(["start", "-o", &options, "-D"]).arg(&data).arg("-l").arg(data.join("log")));

    let launch = |password: &str, query: &str| {
        Launch::new()
            .env("DATABASE_URL", format!("postgres://postgres:{password}@{HOST}:{port}/postgres?{query}"))
    };
    let trusting = |name: &str| format!("sslmode=verify-full&sslrootcert={}/{name}.crt", dir.display());
    let password = "p%40ss%2Fword";
    echo(&*launch(password, &trusting("ours")).start().await).await;
    echo(&*launch(password, "sslmode=require").start().await).await;

    let system =
        |query: &str| launch(password, query).env("SSL_CERT_FILE", format!("{}/ours.crt", dir.display()));
    echo(&*system("sslrootcert=system").start().await).await;
    let other_name = format!("sslrootcert=system&sslmode=require&host=db.invalid&hostaddr={HOST}");
    assert_contains(refusal(system(&other_name)).await, "not valid for name");
    assert_contains(refusal(launch(password, "sslrootcert=system")).await, "UnknownIssuer");

    assert_contains(refusal(launch(password, &trusting("other"))).await, "certificate");
    let mismatched = trusting("other").replace("verify-full", "require");
    assert_contains(refusal(launch(password, &mismatched)).await, "`sslrootcert`");
    echo(&*system("").env("PGSSLROOTCERT", "system").start().await).await;
    let without_host = format!("postgresql://postgres:{password}@/postgres?host={HOST}&port={port}");
    echo(&*Launch::new().env("DATABASE_URL", without_host).start().await).await;
    assert_contains(refusal(launch(password, "sslmode=disable")).await, "no encryption");
    let wrong = refusal(launch("hunter2", &trusting("ours"))).await;
    assert_contains(&wrong, "password authentication failed");
    assert!(!wrong.contains("hunter2"));

    // As Postgres's own manual makes a self-signed certificate.
    certificate(dir, "server", "");
    install_certificate();
    succeed(restart.args(["restart", "-D"]).arg(&data).arg("-l").arg(data.join("log")));
    assert_contains(refusal(launch(password, &trusting("server"))).await, "basicConstraints=CA:FALSE");
    certificate(
        dir,
        "server",
        &format!("-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:{HOST}"),
    );
    install_certificate();
    succeed(&mut restart);
    echo(&*launch(password, &trusting("server")).start().await).await;
}
