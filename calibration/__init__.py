"""The parts of calibration that are written in Python."""
