# What build-wheel builds with. The sysroot keeps the program to what glibc 2.28 has.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=12
  - sysroot_linux-64=2.28
  - python=3.12
  - auditwheel
  - ccache
  - cmake
  - ninja
  - patchelf
  - pip
  - scikit-build-core
  - cli11
  - fmt
  - libabseil
  - libboost-devel
  - muparser
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - xxhash
