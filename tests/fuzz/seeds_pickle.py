"""Traces, frozen and quantized ones too."""

from bundles import bundles


def seeds():
    return bundles("traced", "frozen", "quantized")
