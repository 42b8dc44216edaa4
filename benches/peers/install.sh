#!/usr/bin/env bash
# install.sh PART: installs that part unless it is there, and prints its folder.
# `programs` comes first: the other parts need its Node and Python on PATH.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
cache=${RUNWIRE_PEERS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/runwire-peers}
conda_packages=(nodejs=22.22.3 python=3.12.15 redis-server=8.8.0)

fail() { echo "$1" >&2; exit 1; }

install_programs() {
  command -v micromamba >/dev/null || fail 'micromamba is not on PATH. It is needed to install Node, Python and Redis.'
  micromamba create -y -q -p "$dir" --override-channels -c conda-forge "${conda_packages[@]}"
}

install_aisdk() {
  mkdir "$dir"
  cp "$here"/package{,-lock}.json "$dir"
  npm ci --prefix "$dir" --omit=dev --no-audit --no-fund --loglevel=error
}

install_python_packages() {
  python -m venv "$dir"
  "$dir/bin/pip" install -q --disable-pip-version-check -r "$here/servers/$1/requirements.txt"
}

install_aegra() { install_python_packages aegra; }
install_agno() { install_python_packages agno; }
install_langgraph() { install_python_packages langgraph; }

# The built server finds the pinned packages above its folder, so the build need not install any.
install_mastra() {
  mkdir -p "$dir/src/mastra"
  cd "$dir"
  cp "$here"/servers/mastra/package{,-lock}.json .
  cp "$here/servers/mastra/index.js" src/mastra
  npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
  MASTRA_TELEMETRY_DISABLED=1 MASTRA_OFFLINE=1 MASTRA_BUILD_SKIP_INSTALL=1 node_modules/.bin/mastra build
}

install_workflow() {
  cp -r "$here/servers/workflow" "$dir"
  cd "$dir"
  npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
  WORKFLOW_TARGET_WORLD=@workflow/world-postgres node_modules/.bin/nitro build
}

# Unpacked, not installed, so that no system nginx starts. Debian's release decides the versions.
install_nchan() {
  command -v apt-get >/dev/null || fail "Nchan comes from Debian's packages. Without apt-get, leave it out with --peers."
  mkdir "$dir"
  cd "$dir"
  apt-get download -qq nginx libnginx-mod-nchan || fail 'Could not download nginx and Nchan. Try apt-get update.'
  for deb in *.deb; do dpkg -x "$deb" .; done
}

# A folder is named after its pins, so that a change to them installs afresh.
case ${1:-} in
  programs | nchan) pins=() ;;
  aisdk) pins=("$here/package-lock.json") ;;
  aegra | agno | langgraph) pins=("$here/servers/$1/requirements.txt") ;;
  mastra) pins=("$here"/servers/mastra/{package-lock.json,index.js}) ;;
  workflow) pins=("$here"/servers/workflow/{package-lock.json,*.js,workflows/*.js}) ;;
  *) fail 'Usage: install.sh programs|aisdk|workflow|aegra|agno|langgraph|mastra|nchan' ;;
esac
dir=$(realpath -m "$cache")/$1-$(echo "${conda_packages[*]}" | cat - "${pins[@]}" | sha256sum | cut -c1-8)

if [ ! -e "$dir/installed" ]; then
  echo "Installing $dir" >&2
  rm -rf "$dir"
  mkdir -p "$cache"
  "install_$1" >&2
  touch "$dir/installed"
fi
echo "$dir"
