# The compiler of the site's engine, and the libraries that are only headers there. Emscripten and
# Python must be the versions that built the Pyodide of package.json.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - python=3.13
  - cmake
  - ninja
  - nodejs>=22
  - cli11=2
  - fmt=12
  - libboost-headers=1
  - nlohmann_json=3
  - tomlplusplus=3
  - xxhash=0.8
