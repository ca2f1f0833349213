"""Gathers timings on a borrowed GPU. docs/cuda.md describes it."""
