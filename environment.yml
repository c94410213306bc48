# The toolchain and every library. ./dev creates this environment in the user's cache folder.
name: osier
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain: clang on GCC's standard library.
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
  - lld=22.1.0
  - llvm-tools=22.1.0
  - gxx=16.2.0
  - sysroot_linux-64=2.34
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - pkg-config=0.29.2
  # Window and GPU. wgpu-native ships no webgpu.h, so the headers package must stay in step with it.
  - sdl3=3.4.18
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.357.0
  - mesa-lavapipe=26.2.3
  # Images and models
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - libwebp=1.6.0
  - plutosvg=0.0.7
  - zlib=1.3.2
  - assimp=6.0.5
  - meshoptimizer=1.0.1
  # Text
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - fribidi=1.0.17
  - fontconfig=2.18.3
  - font-ttf-dejavu-sans-mono=2.37
  # Sound
  - openal-soft=1.25.2
  - libsndfile=1.2.2
  # Physics
  - jolt-physics=5.5.0
  # Scripts
  - lua=5.4.8
  - quickjs=2025.09.13
  # General
  - libhwy=1.4.0
  - taskflow=4.0.0
  - simdjson=4.6.11
  - tomlplusplus=3.3.0
  - cli11=2.7.2
  - xxhash=0.8.3
  - libutf8proc=2.11.3
  # Tests, benchmarks and tools. RapidCheck needs this GoogleTest.
  - gtest=1.17.0
  - rapidcheck=2023.4.13
  - entt=3.16.0
  - python=3.14.8
