"""TensorFlow's profiler, and its events as operators and kernels."""

import os
import re
import shutil
import tempfile
from collections import Counter, defaultdict, deque
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.python.eager import context
from tensorflow.python.framework import op_callbacks
from tensorflow.python.profiler import profiler_v2
from tensorflow.python.profiler.internal import _pywrap_profiler
from tensorflow.tsl.profiler.protobuf import xplane_pb2

from .tensorflow_work import Node, Translator
from .trace import Tensor, Trace

_EAGER = "EagerLocalExecute: "
_GRAPH_NODE = re.compile(r"([\w./>-]+):(\w+)")
_SHAPE = re.compile(r"(\w+)\[([\d,]*)\]")
_DTYPES = {"float": "float32", "double": "float64", "half": "float16"}
_MOST_EAGER_CALLS = 100_000


class _Level(int):
    """TensorFlow's binding tries each option as a bool first, and so would lose an integer."""

    def __bool__(self) -> bool:
        raise TypeError


_WITH_SHAPES = _Level(3)


def _tensor_of(value: Any) -> Tensor:
    return Tensor(tf.as_dtype(value.dtype).name, tuple(value.shape))


class Tracer:
    def entry_points(self) -> list[tuple[object, str]]:
        return [(_pywrap_profiler, "ProfilerSession")]

    def is_taken(self) -> bool:
        return profiler_v2._profiler is not None

    def can_start(self, forced: bool) -> bool:
        return True

    def start(self) -> None:
        self._eager: defaultdict[str, deque[Node]] = defaultdict(deque)
        self._has_gpu = bool(context.context()._initialized and context.context().num_gpus())
        self.synchronize()
        # It is made only to stop, so that a job that is killed during a span leaves nothing.
        self._folder = Path(tempfile.gettempdir(), f"graphcost-{os.urandom(8).hex()}")
        self._session = _pywrap_profiler.ProfilerSession()
        self._session.start(str(self._folder), {"host_tracer_level": _WITH_SHAPES})
        op_callbacks.add_op_callback(self._note_call)

    def _note_call(
        self,
        kind: str | bytes,
        inputs: Any,
        attrs: Any,
        outputs: Any,
        op_name: Any = None,
        graph: Any = None,
    ) -> None:
        """The profiler has no shapes or attributes for eager operators."""
        kind = kind.decode() if isinstance(kind, bytes) else kind
        if graph is not None or len(self._eager[kind]) >= _MOST_EAGER_CALLS:
            return
        try:
            attributes = dict(zip(attrs[::2], attrs[1::2], strict=True)) if attrs else {}
            result = _tensor_of(outputs[0]) if outputs else None
            node = Node("", kind, list(map(_tensor_of, inputs)), attributes, result)
        except Exception:  # this runs inside the job's own call
            node = Node("", kind, [], None)
        self._eager[kind].append(node)

    def synchronize(self) -> None:
        if self._has_gpu:
            tf.test.experimental.sync_devices()

    def stop(self, for_another: bool) -> None:
        try:
            self._folder.mkdir(0o700)
            try:
                self._session.export_to_tb()
                self._recorded = next(self._folder.rglob("*.xplane.pb")).read_bytes()
            finally:
                shutil.rmtree(self._folder)
        finally:
            del self._session
            op_callbacks.remove_op_callback(self._note_call)

    def read(self) -> Trace:
        space = xplane_pb2.XSpace.FromString(self._recorded)
        del self._recorded
        threads = tf.config.threading.get_intra_op_parallelism_threads()
        reader = _Reader(Trace(threads or len(os.sched_getaffinity(0))), self._eager)
        for plane in space.planes:
            if plane.name.startswith("/device:GPU"):
                reader.read_device(plane)
        if reader.device_ns:
            gpu = tf.config.get_visible_devices("GPU")[0]
            reader.trace.gpu = tf.config.experimental.get_device_details(gpu).get("device_name")
        for plane in space.planes:
            if plane.name == "/host:CPU":
                reader.read_host(plane)
        return reader.trace


def _stat(plane: Any, event: Any, name: str) -> str:
    for stat in event.stats:
        if plane.stat_metadata[stat.metadata_id].name == name:
            return str(stat.str_value or plane.stat_metadata[stat.ref_value].name)
    return ""


def _shapes(text: str) -> list[Tensor]:
    """From "(float[2,3];float[3,4])"."""
    return [
        Tensor(_DTYPES.get(dtype, dtype), tuple(map(int, filter(None, sizes.split(",")))))
        for dtype, sizes in _SHAPE.findall(text)
    ]


def _is_graph_node(name: str, kind: str) -> bool:
    """An eager kernel is named for its kind, and a call of XLA is counted with its function."""
    return name != kind and not kind.endswith("PartitionedCall")


class _Reader:
    def __init__(self, trace: Trace, eager: dict[str, deque[Node]]) -> None:
        self.trace = trace
        self.eager = eager
        self.translator = Translator()
        self.device_ns: Counter[str] = Counter()  # by "node:kind"; an eager node is its kind

    def read_device(self, plane: Any) -> None:
        for line in plane.lines:
            for event in line.events if line.name.startswith("Stream") else ():
                name, duration_ns = plane.event_metadata[event.metadata_id].name, event.duration_ps
                self.trace.add_kernel(
                    name, plane.name.removeprefix("/device:"), duration_ns // 1000
                )
                self.device_ns[_stat(plane, event, "tf_op")] += duration_ns // 1000

    def read_host(self, plane: Any) -> None:
        names = {key: metadata.name for key, metadata in plane.event_metadata.items()}
        events = sorted(
            (
                (line.timestamp_ns * 1000 + event.offset_ps, event)
                for line in plane.lines
                for event in line.events
            ),
            key=lambda timed: timed[0],
        )
        ran: list[tuple[Node, int]] = []
        for _, event in events:
            name = names[event.metadata_id]
            if name.startswith(_EAGER):
                kind = name.removeprefix(_EAGER)
                if kind.startswith("__"):
                    if self.translator.add_function(kind):  # its operators have no events
                        ran.append((Node("", "(XLA)", [], None), event.duration_ps // 1000))
                elif kind != "_EagerConst":
                    calls = self.eager.get(kind)
                    node = calls.popleft() if calls else Node("", kind, [], None)
                    ran.append((node, event.duration_ps // 1000))
            elif (match := _GRAPH_NODE.fullmatch(name)) and _is_graph_node(*match.groups()):
                node = Node(match[1], match[2], _shapes(_stat(plane, event, "shape")), None)
                ran.append((node, event.duration_ps // 1000))
        self._add(ran)

    def _add(self, ran: list[tuple[Node, int]]) -> None:
        def key(node: Node) -> str:
            return f"{node.name or node.kind}:{node.kind}"

        runs = Counter(key(node) for node, _ in ran)
        for node, host_ns in ran:
            device_ns = self.device_ns[key(node)] // runs[key(node)]
            work = self.translator.work_of(node)
            self.trace.operator(node.kind, node.inputs, work, device_ns > 0).add(host_ns, device_ns)
            if not self.device_ns:
                self.trace.add_kernel(node.name or node.kind, "cpu", host_ns)
