#!/usr/bin/env bash
# Holds a real server to openapi.yaml: generated requests get no 5xx, and no answer outside the spec.
set -euo pipefail
. .ci/python-env.sh

root=$PWD
work=$(mktemp -d)
# Under root, the private Postgres runs as another user.
chmod 755 "$work"
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server" || true; }; rm -rf "$work"' EXIT
cd "$work"

key=the-key-of-schemathesis-0123456789
# Without the caller's variables, no generated `model` can reach a real provider. The preset that
# needs no key is replaced by one that points at a closed port.
cat > runwire.toml <<'TOML'
[providers.ollama]
protocol = "openai-chat"
base_url = "http://127.0.0.1:1/v1"
max_retries = 0
TOML
env -i PATH="$PATH" RUNWIRE_API_KEY=$key "$root/target/debug/runwire" --listen 127.0.0.1:0 > banner 2> log &
server=$!
for _ in $(seq 600); do
  url=$(sed -n 's/.* is listening on //p' banner)
  [ -z "$url" ] || break
  sleep 0.1
done
[ -n "$url" ] || { cat log; exit 1; }

cat > schemathesis.toml <<'TOML'
seed = 1
request-timeout = 30
max-stream-events = 50
max-time = 120
continue-on-failure = true
suppress-health-check = ["all"]
warnings = false

[generation]
max-examples = 25
no-shrink = true
database = "none"

[checks]
enabled = false
not_a_server_error.enabled = true
status_code_conformance.enabled = true
content_type_conformance.enabled = true
response_headers_conformance.enabled = true
response_schema_conformance.enabled = true
ignored_auth.enabled = true
use_after_free.enabled = true

# This stream never ends, and is silent on an empty thread. A run on `echo` ends at once, and so does ?wait=.
[[operations]]
include-operation-id = "stream_thread"
max-stream-events = 1
request-timeout = 5
generation.max-examples = 3
TOML
schemathesis run "$root/openapi.yaml" --url "$url" --header "Authorization: Bearer $key"

if grep -E ' ERROR |panicked' log; then
  exit 1
fi
