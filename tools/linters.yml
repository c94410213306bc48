# What ./dev lint adds. It is an environment of its own because mypy needs another Python.
name: osier-linters
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ruff=0.16.9
  - mypy=2.3.0
  - shellcheck=0.11.0
