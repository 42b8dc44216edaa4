#!/bin/sh
# Lints and type-checks the JavaScript, then drives the server with real clients and real browsers.
set -eu
cd tests/clients
npm run --silent lint
npm run --silent types
npm test
npm run --silent test:firefox
