# What PHP scripts are run with. ./dev test installs it; ./dev run does not.
name: osier-php
channels:
  - conda-forge
  - nodefaults
dependencies:
  - php=8.5.9
