#!/usr/bin/env bash
# Lints all Python in the repository, and type-checks what is not a test.
set -euo pipefail

venv=$(mktemp -d)
trap 'rm -rf "$venv"' EXIT
python3 -c 'import ensurepip' 2>/dev/null || apt-get install -y -qq python3-venv
python3 -m venv "$venv"
"$venv/bin/pip" install -q ruff==0.17.8 mypy==2.5.0

"$venv/bin/ruff" check --no-cache .
"$venv/bin/ruff" format --no-cache --check .
# One at a time, because scripts in different folders may share a name.
# The SDK, the remote agent and the benchmark's graphs have dependencies, and are checked where those are installed.
find . \( -name '.?*' -o -name target -o -name node_modules -o -path ./tests -o -path ./sdk \
  -o -path ./examples/remote -o -path ./benches/peers \) -prune \
  -o -name '*.py' -print0 |
  xargs -0 -n1 "$venv/bin/mypy" --strict --cache-dir "$venv/cache"
