"""Exported programs."""

from bundles import bundles


def seeds():
    return bundles("exported", "dynamic", "decomposed")
