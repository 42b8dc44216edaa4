#!/bin/sh
# Drives the server with real clients, and its other pages with Chromium.
exec npm run --prefix tests/clients test:clients
