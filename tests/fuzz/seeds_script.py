"""Traced and scripted code."""

from bundles import bundles


def seeds():
    return bundles("traced", "scripted")
