//! The child process, which reads one document from its input and writes its passages to its output.

use std::io::{BufRead, BufWriter, Read, Write, stdin, stdout};

use anyhow::Result;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::{Line, ReadRequest, formats, passages};
use crate::domain::{from_stored, to_stored};

/// Nodes' own work goes first.
const NICENESS: i32 = 10;

pub fn serve() -> Result<()> {
    let mut input = stdin().lock();
    let mut first_line = Vec::new();
    input.read_until(b'\n', &mut first_line)?;
    let request: ReadRequest = from_stored(&first_line)?;
    limit_this_process(&request)?;
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;

    let mut output = BufWriter::new(stdout().lock());
    let mut write = |line: Line| {
        let written = output.write_all(&to_stored(&line)).and_then(|()| output.write_all(b"\n"));
        if written.is_err() {
            // The node has gone, or has all that it wants.
            std::process::exit(1);
        }
    };
    let outcome = formats::read(&bytes, &request.media_type, &mut |section| {
        passages::split(section, request.chunking, &mut |passage| write(Ok(passage)));
    });
    if let Err(failure) = outcome {
        write(Err(failure));
    }
    Ok(output.flush()?)
}

/// The limit on CPU time ends a process whose node has been killed.
fn limit_this_process(request: &ReadRequest) -> Result<()> {
    for (resource, most) in [
        (Resource::RLIMIT_DATA, request.memory_bytes),
        (Resource::RLIMIT_CPU, request.cpu_seconds),
        (Resource::RLIMIT_CORE, 0),
    ] {
        let most = most.min(getrlimit(resource)?.1);
        setrlimit(resource, most, most)?;
    }
    // If a container runs out of memory, Linux then ends this process and not the node.
    std::fs::write("/proc/self/oom_score_adj", "1000").ok();
    // SAFETY: the call takes a number, and touches no memory.
    #[expect(unsafe_code, reason = "nix has no wrapper for it")]
    unsafe {
        nix::libc::nice(NICENESS);
    }
    Ok(())
}
