name: story-highlights
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - openjdk>=17,<22
  - maven>=3.8,<4
  # PySCIPOpt 6.2 installs beside SCIP 10.1 but does not import with it.
  - scip=10.0.*
  - pyscipopt>=6.1,<7
  - spacy>=3.8,<3.9
  - spacy-model-en_core_web_sm>=3.8,<3.9
  - click>=8.1,<9
