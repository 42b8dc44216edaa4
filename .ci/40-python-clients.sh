#!/usr/bin/env bash
# Drives the server with OpenAI's Python packages, and with Pydantic AI and LangGraph as remote agents.
set -euo pipefail

venv=$(mktemp -d)
trap 'rm -rf "$venv"' EXIT
python3 -m venv "$venv"
"$venv/bin/pip" install -q -r tests/python/requirements.txt
"$venv/bin/mypy" --strict --cache-dir "$venv/cache" examples/remote/agent.py
"$venv/bin/mypy" --strict --cache-dir "$venv/cache" benches/peers/servers/aegra
PYTHONDONTWRITEBYTECODE=1 "$venv/bin/pytest" -q -p no:cacheprovider tests/python
