#!/bin/sh
# Drives the server with real clients, and its pages with Chromium.
exec npm test --prefix tests/clients
