#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022

# TDLAB_ROOT stands in for / when the autograder is tried outside Gradescope.
root="${TDLAB_ROOT:-}"
source="$root/autograder/source"
venv="$root/opt/tdlab"

# Gradescope's own harness needs python3 as it is, so tdlab gets an environment apart.
if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv
fi
python3 -m venv "$venv"
"$venv/bin/python" -m pip install --no-cache-dir --requirement "$source/requirements.txt"

packages="$("$venv/bin/python" -c "import sysconfig; print(sysconfig.get_path('purelib'))")"
cp -R "$source/tdlab" "$packages/"
chmod -R a+rX,go-w "$packages/tdlab"
"$venv/bin/python" -m compileall -q "$packages/tdlab"

# The build unpacks the zip from here, and the zip holds the solutions.
if [ -e "$root/tmp/autograder.zip" ]; then
    chmod 600 "$root/tmp/autograder.zip"
fi

# An image in which right work would lose marks should never be built.
bash "$source/run_autograder" --self-test
