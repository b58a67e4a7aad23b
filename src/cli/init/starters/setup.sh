#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
bundle=$(dirname "$0")

if ! command -v c++ >/dev/null; then
    apt-get update
    apt-get install -y g++
fi

chmod +x "$bundle/tilecheck"
if ! "$bundle/tilecheck" --version; then
    echo "The tilecheck in this bundle does not run here. Replace it with one built on" >&2
    echo "x86-64 Linux, on a system no newer than the autograder's base image." >&2
    exit 1
fi
