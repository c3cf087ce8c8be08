"""Benchmarks. Each module is a script that prints Markdown tables and exits non-zero if it misses a target."""
