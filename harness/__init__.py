"""Throwaway dbt projects that use the package, for the tests and the benchmarks."""
