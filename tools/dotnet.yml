# What C# scripts are compiled and run with. ./dev test installs it; ./dev run does not.
name: osier-dotnet
channels:
  - conda-forge
  - nodefaults
dependencies:
  - dotnet-sdk=10.0.401
