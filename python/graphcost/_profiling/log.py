"""Trouble is logged once and never raised, since `-W error` would make a warning end the job."""

import logging

logger = logging.getLogger("graphcost")
_warned: set[str] = set()


def warn_once(topic: str, message: str) -> None:
    """Logs the first message on each topic, and the rest only in debug mode."""
    if topic in _warned:
        logger.debug("graphcost: %s", message)
        return
    _warned.add(topic)
    logger.warning("graphcost: %s", message)


_debug_handler = logging.StreamHandler()


def set_debug(enabled: bool) -> None:
    if enabled:
        logger.setLevel(logging.DEBUG)
        if not logger.hasHandlers():
            logger.addHandler(_debug_handler)
    elif logger.level == logging.DEBUG:
        logger.setLevel(logging.NOTSET)
        logger.removeHandler(_debug_handler)
