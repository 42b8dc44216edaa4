#!/usr/bin/env bash
# Lints all Python in the repository, type-checks what is not a test, and checks the Markdown's links.
set -euo pipefail
. .ci/python-env.sh

ruff check .
ruff format --check .
# One at a time, because scripts in different folders may share a name. The SDK is checked with its tests.
find . \( -name '.?*' -o -name target -o -name node_modules -o -path ./tests -o -path ./sdk \
  -o -path ./benches/peers \) -prune -o -name '*.py' -print0 |
  xargs -0 -n1 mypy --strict
mypy --strict benches/peers/servers/graphs
# Only the benchmark installs Agno.
mypy --strict --ignore-missing-imports benches/peers/servers/agno

scripts/check_links.py
