"""The export of spans, to a receiver on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import Mock

import pytest

import graphcost as gc

service = pytest.importorskip("opentelemetry.proto.collector.trace.v1.trace_service_pb2")

JOB = """
    import time, graphcost
    graphcost.configure(workload_name="fleet", {})
    with graphcost.profile_span("request") as span:
        span.add_metadata("tokens", 7)
        time.sleep(0.01)
    print(span.duration_s)
    try:
        with graphcost.profile_span("bad"):
            raise KeyError
    except KeyError:
        pass
"""


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received += service.ExportTraceServiceRequest.FromString(body).resource_spans
        self.send_response(self.server.status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def receiver(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.status = [], 200
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", server.url)
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", f"{server.url}/v1/traces")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def attributes(of):
    return {pair.key: pair.value.string_value or pair.value.int_value for pair in of.attributes}


@pytest.mark.parametrize("by_url", [False, True])
def test_spans_arrive(by_url, receiver, job):
    where = f"{receiver.url}/v1/traces" if by_url else True
    done = job(JOB.format(f"opentelemetry={where!r}"))
    request, bad = [span for batch in receiver.received for span in batch.scope_spans[0].spans]
    assert attributes(receiver.received[0].resource)["service.name"] == "fleet"
    assert (request.name, attributes(request)["tokens"], request.status.code) == ("request", 7, 0)
    assert (request.end_time_unix_nano - request.start_time_unix_nano) / 1e9 == float(done.stdout)
    assert (bad.status.code, bad.status.message) == (bad.status.STATUS_CODE_ERROR, "KeyError")


@pytest.mark.parametrize(
    ("variables", "names"),
    [
        ({"OTEL_RESOURCE_ATTRIBUTES": "team=ml,service.name=theirs"}, ["theirs"]),
        ({"OTEL_RESOURCE_ATTRIBUTES": "service.name=a", "OTEL_SERVICE_NAME": "b"}, ["b"]),
        ({"OTEL_TRACES_EXPORTER": "none"}, []),
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "http/json"}, []),
    ],
)
def test_the_variables_decide(variables, names, receiver, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    gc.configure(opentelemetry=True)
    gc.profile_span().stop()
    gc.configure()
    assert [attributes(batch.resource)["service.name"] for batch in receiver.received] == names


@pytest.mark.parametrize("variable", ["TIMEOUT", "TRACES_TIMEOUT"])
def test_the_timeout_is_left_to_its_variable(variable, monkeypatch):
    exporter = Mock()
    module = "opentelemetry.exporter.otlp.proto.http.trace_exporter"
    monkeypatch.setattr(f"{module}.OTLPSpanExporter", exporter)
    monkeypatch.setenv(f"OTEL_EXPORTER_OTLP_{variable}", "30")
    gc.configure(opentelemetry=True)
    assert exporter.call_args.kwargs["timeout"] is None


def test_it_is_off_unless_turned_on(receiver, job):
    job(JOB.format(""))
    assert receiver.received == []


def test_a_refusing_collector_costs_one_warning(receiver, job, saved):
    receiver.status = 400
    more = "    for _ in range(1500): graphcost.profile_span().stop()"
    done = job(JOB.format("opentelemetry=True") + more)
    assert len(receiver.received) > 1
    assert len(done.stderr.splitlines()) == 1
    assert saved()["spans"]["step"]["count"] == 1500


def test_the_jobs_own_provider_and_trace():
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exported = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exported))
    gc.configure(opentelemetry=provider)
    with provider.get_tracer("server").start_as_current_span("request"):
        gc.profile_span("model").stop()
    model, request = exported.get_finished_spans()
    assert (model.name, model.parent.span_id) == ("model", request.context.span_id)
