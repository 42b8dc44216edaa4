#!/usr/bin/env bash
# Drives the server with OpenAI's Python packages, and with Pydantic AI and LangGraph as remote agents.
set -euo pipefail
. .ci/python-env.sh

PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest -q -p no:cacheprovider tests/python
