"""Spans and callbacks for each framework. Only the callbacks import theirs."""
