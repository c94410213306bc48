# What the ffmpeg plug-in is built with. ./dev test installs it; ./dev run does not.
name: osier-ffmpeg
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ffmpeg=9.0.2=lgpl*
