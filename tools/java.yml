# What Java scripts are compiled and run with. ./dev test installs it; ./dev run does not.
name: osier-java
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=25.0.2
