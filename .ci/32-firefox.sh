#!/bin/sh
# The console's main tests, in Firefox.
exec npm run --silent --prefix tests/clients test:firefox
