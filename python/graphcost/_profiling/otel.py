"""Exports spans through OpenTelemetry's SDK, for those who turn that on."""

import logging
import os
import time
from typing import Any

from .log import warn_once
from .series import Metadata

TIMEOUT_S = 2


class Exporter:
    def __init__(self, where: object, workload: str, run_uid: str) -> None:
        from opentelemetry.trace import StatusCode

        self._failed = StatusCode.ERROR
        self._own = _make_provider(where, workload) if isinstance(where, bool | str) else None
        provider: Any = self._own or where
        self._tracer = provider.get_tracer("graphcost")
        self._attributes = {"graphcost.workload": workload, "graphcost.run": run_uid}

    def export(
        self, name: str, duration_ns: int, metadata: Metadata | None, error: type | None
    ) -> None:
        """The span has just ended. Its parent is the job's current OpenTelemetry span, if any."""
        try:
            end_ns = time.time_ns()
            given = {key: value for key, value in (metadata or {}).items() if value is not None}
            span = self._tracer.start_span(
                name, start_time=end_ns - duration_ns, attributes=given | self._attributes
            )
            if error:
                span.set_status(self._failed, error.__name__)
            span.end(end_ns)
        except Exception as trouble:
            warn_once("opentelemetry", f"cannot export to OpenTelemetry: {trouble!r}")

    def close(self) -> None:
        if self._own:
            self._own.shutdown()


def _only_first(record: logging.LogRecord) -> bool:
    """The exporter would log each batch that fails, for as long as the collector is away."""
    warn_once("opentelemetry", f"cannot export to OpenTelemetry: {record.getMessage()}")
    return False


def _make_provider(where: bool | str, workload: str) -> Any:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    service = os.environ.get("OTEL_SERVICE_NAME") or workload
    provider = TracerProvider(
        resource=Resource.create({"service.name": service}), shutdown_on_exit=False
    )
    exporter = OTLPSpanExporter(where if isinstance(where, str) else None, timeout=TIMEOUT_S)
    logging.getLogger(OTLPSpanExporter.__module__).addFilter(_only_first)
    provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider


def start_exporter(where: object, workload: str, run_uid: str) -> Exporter | None:
    try:
        return Exporter(where, workload, run_uid)
    except ImportError as error:
        warn_once("opentelemetry", f"{error}; exporting spans needs `pip install graphcost[otel]`")
    except Exception as error:
        warn_once("opentelemetry", f"cannot export to OpenTelemetry: {error!r}")
    return None
