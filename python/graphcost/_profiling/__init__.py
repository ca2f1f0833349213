"""Profiling of running jobs. It uses the static core only to cost the operators that it sees."""
