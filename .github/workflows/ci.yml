name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # nvcc without a GPU: the CUDA code is compiled, and runs on the simulator.
    container: nvidia/cuda:13.0.0-devel-ubuntu24.04
    steps:
      - run: apt-get update && apt-get install --yes git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run
