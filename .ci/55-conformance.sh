#!/bin/sh
# Runs MCP's conformance suite, on the Node 22 that its package brings.
exec npm test --prefix tests/conformance
