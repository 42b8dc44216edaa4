# shellcheck shell=bash
# Sourced from the repository's root: puts the checks' Python packages on PATH, and installs them if they have changed.
venv=$PWD/target/ci-python
wanted=$(python3 -VV && echo "$venv" && cat .ci/requirements.txt sdk/python/requirements-dev.txt tests/python/requirements.txt)
if [ "$wanted" != "$(cat "$venv/installed" 2>/dev/null)" ]; then
  python3 -c 'import ensurepip' 2>/dev/null || apt-get install -y -qq python3-venv
  python3 -m venv --clear "$venv"
  # Few of the modules are ever imported, and those are compiled then.
  "$venv/bin/pip" install -q --no-compile --disable-pip-version-check -r .ci/requirements.txt
  echo "$wanted" > "$venv/installed"
fi
export PATH=$venv/bin:$PATH PYTHONPYCACHEPREFIX=$venv/bytecode MYPY_CACHE_DIR=$venv/mypy RUFF_NO_CACHE=true
