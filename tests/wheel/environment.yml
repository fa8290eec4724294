# A user's environment. Its Python is another than the one that builds the wheel.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - ipykernel
  - nbclient
  - networkx
  - pandas
  - pip
  - pytest
