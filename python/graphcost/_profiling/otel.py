"""Exports spans through OpenTelemetry's SDK, for those who turn that on."""

import logging
import os
import time
from importlib import import_module
from typing import Any

from .log import warn_once
from .series import Metadata

TIMEOUT_S = 2  # unless a variable gives one, since the job's exit may wait this long
_PACKAGES = {"http/protobuf": "http", "grpc": "grpc"}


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


def _variable(name: str) -> str | None:
    """An exporter's setting, for traces or else for every signal."""
    names = (f"OTEL_EXPORTER_OTLP_TRACES_{name}", f"OTEL_EXPORTER_OTLP_{name}")
    return next(filter(None, map(os.environ.get, names)), None)


def _make_exporter(url: str | None) -> Any:
    protocol = "http/protobuf" if url else (_variable("PROTOCOL") or "http/protobuf").strip()
    if protocol not in _PACKAGES:
        raise ValueError(f"the OTLP protocol is '{protocol}', and not {' or '.join(_PACKAGES)}")
    module = import_module(
        f"opentelemetry.exporter.otlp.proto.{_PACKAGES[protocol]}.trace_exporter"
    )
    logging.getLogger(module.__name__).addFilter(_only_first)
    return module.OTLPSpanExporter(url, timeout=None if _variable("TIMEOUT") else TIMEOUT_S)


def _make_provider(where: bool | str, workload: str) -> Any:
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    is_named = OTELResourceDetector().detect().attributes.get("service.name")
    resource = Resource.create({} if is_named else {"service.name": workload})
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    url = where if isinstance(where, str) else None
    wanted = (os.environ.get("OTEL_TRACES_EXPORTER") or "otlp").lower().replace(",", " ").split()
    if url or "otlp" in wanted:
        provider.add_span_processor(BatchSpanProcessor(_make_exporter(url)))
    elif wanted != ["none"]:
        raise ValueError("OTEL_TRACES_EXPORTER lacks 'otlp'; for another, pass a TracerProvider")
    return provider


def start_exporter(where: object, workload: str, run_uid: str) -> Exporter | None:
    try:
        return Exporter(where, workload, run_uid)
    except ImportError as error:
        is_grpc = (error.name or "").endswith("grpc")
        package = "opentelemetry-exporter-otlp-proto-grpc" if is_grpc else "graphcost[otel]"
        warn_once("opentelemetry", f"{error}; exporting spans needs `pip install {package}`")
    except Exception as error:
        warn_once("opentelemetry", f"cannot export to OpenTelemetry: {error!r}")
    return None
