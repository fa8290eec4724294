# What tests/run needs besides, in a conda environment:
#
#   conda env update -n ringbound -f tests/environment.yml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx
  - doctest
  - graphviz
  - jq
  - jsonschema
  - parallel
  - pytest
  - rapidcheck
