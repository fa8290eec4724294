#!/bin/bash
# Gradescope runs this once, to build the autograder. The wheel lies beside it in the zip.
set -eu
apt-get update
apt-get install -y python3 python3-venv g++
python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/ringbound-*.whl
