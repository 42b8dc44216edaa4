#!/bin/sh
# Drives the console with Chromium.
exec npm run --prefix tests/clients test:console
