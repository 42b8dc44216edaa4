#!/usr/bin/env python3
"""Runs the commands of docs/tutorial.md, and fails unless they print what the page shows.

Each `sh` block is run, and a `text` block after it is its output. There, `…` stands for any text within a
line, or for any lines if it stands alone. A block that starts a server shows one line to wait for.

`cargo run` is replaced by target/debug/runwire, or by RUNWIRE_BIN, and the page's ports by free ones.
"""

import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("RUNWIRE_BIN", ROOT / "target/debug/runwire")).resolve()
# The commands that keep running, each in a terminal of its own.
SERVERS = ("cargo run", "python3 ")
STEP_TIMEOUT_SECS = 120
END_OF_OUTPUT = "-- end of output --"


class Failure(Exception):
    pass


@dataclass
class Step:
    commands: str
    output: str = ""


def read_steps(page: str) -> list[Step]:
    steps: list[Step] = []
    for language, text in re.findall(r"^```(\w*)\n(.*?)^```", page, flags=re.DOTALL | re.MULTILINE):
        if language == "sh":
            steps.append(Step(text))
        elif language == "text" and steps and not steps[-1].output:
            steps[-1].output = text
        else:
            raise Failure(f"this block is neither commands nor their output:\n{text}")
    if not any(step.output for step in steps):
        raise Failure("the page shows no output to check")
    return steps


def matches(shown: str, printed: str) -> bool:
    """Empty lines are ignored."""
    pattern = ""
    for line in filter(None, shown.splitlines()):
        if line == "…":
            pattern += r"(?:.*\n)*"
        else:
            pattern += ".*".join(map(re.escape, line.split("…"))) + r"\n"
    lines = filter(None, printed.splitlines())
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in lines)) is not None


class Terminal:
    """A shell that keeps its variables from one block to the next, and ends at the first failure."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.shell = subprocess.Popen(
            ["bash", "-euo", "pipefail"],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def send(self, commands: str) -> Iterator[str]:
        """Yields the lines that are printed from now on."""
        assert self.shell.stdin and self.shell.stdout
        print(commands, file=self.shell.stdin, flush=True)
        yield from iter(self.shell.stdout.readline, "")
        raise Failure(f"the commands ended with the status {self.shell.wait()}")

    def run(self, step: Step) -> None:
        printed = ""
        for line in self.send(f"{step.commands}printf '\\n%s\\n' '{END_OF_OUTPUT}'"):
            if line.strip() == END_OF_OUTPUT:
                break
            printed += line
        if not matches(step.output, printed):
            raise Failure(f"the page shows:\n{step.output}\nbut the commands printed:\n{printed}")

    def start_server(self, step: Step) -> None:
        command = step.commands.replace("cargo run -- ", "cargo run ")
        command = command.replace("cargo run", shlex.quote(str(BINARY)))
        # The server takes the shell's place, so that `close` signals it.
        for line in self.send(f"exec env {command}"):
            if matches(step.output, line):
                break

    def close(self) -> None:
        self.shell.terminate()
        self.shell.wait()


def free_ports() -> tuple[str, str]:
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        return str(first.getsockname()[1]), str(second.getsockname()[1])


def time_out(*_: object) -> NoReturn:
    raise Failure(f"the output that the page shows did not come within {STEP_TIMEOUT_SECS} s")


def follow_tutorial(folder: Path) -> None:
    ports = dict(zip(("8080", "9000"), free_ports(), strict=True))
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    steps = read_steps(re.sub("|".join(ports), lambda port: ports[port[0]], page))
    # None of the caller's settings or keys may reach the server.
    environment = {"PATH": os.environ["PATH"], "RUNWIRE_LISTEN": f"127.0.0.1:{ports['8080']}"}
    terminals = {"client": Terminal(folder, environment)}
    signal.signal(signal.SIGALRM, time_out)
    try:
        for step in steps:
            print(f"$ {step.commands.splitlines()[0]}", flush=True)
            signal.alarm(STEP_TIMEOUT_SECS)
            server = next((server for server in SERVERS if server in step.commands), None)
            if server is None:
                terminals["client"].run(step)
                continue
            if server in terminals:
                terminals[server].close()
            terminals[server] = Terminal(folder, environment)
            terminals[server].start_server(step)
    finally:
        signal.alarm(0)
        for terminal in terminals.values():
            terminal.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Under root, the private Postgres runs as another user.
        folder.chmod(0o755)
        (folder / "examples").symlink_to(ROOT / "examples")
        try:
            follow_tutorial(folder)
        except Failure as failure:
            sys.exit(f"docs/tutorial.md: {failure}")


if __name__ == "__main__":
    main()
