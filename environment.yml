# Everything that builds ringbound and runs users' files, on any Linux and without root:
#
#   conda env create -f environment.yml && conda activate ringbound
name: ringbound
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx>=12
  - binutils
  - cmake>=3.22
  - ninja
  - python>=3.10
  - cli11
  - fmt
  - libabseil
  - libboost-devel
  - muparser
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - xxhash
