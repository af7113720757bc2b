"""Our speed and memory, always beside a rival in the same run. See docs/benchmarks.md."""
