#!/bin/sh
# Lints and type-checks the JavaScript.
set -eu
# Only for their types: the benchmark is not run.
npm ci --prefix benches/peers --no-audit --no-fund --loglevel=error
cd tests/clients
npm run --silent lint
npm run --silent types
