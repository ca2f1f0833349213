"""Spans that TensorFlow's profiler looks into, and the Keras callback.

One process does it all, since TensorFlow is slow to import and shares badly with PyTorch.
"""

import importlib.util
from unittest.mock import ANY

import pytest

JOB = """
    import tempfile, keras, numpy, tensorflow as tf, graphcost
    from graphcost.profilers.keras import GraphcostCallback, GraphsignalCallback

    assert GraphsignalCallback is GraphcostCallback
    from graphcost.profilers.tensorflow import profile_span

    graphcost.configure(workload_name="grouped", on="xeon-8488c")
    model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, kernel_initializer="zeros")])
    model.compile(keras.optimizers.SGD(0.0), "mse", steps_per_execution=2, run_eagerly=True)
    x, callbacks = numpy.full((9, 1), 3.0), [GraphcostCallback()]
    model.fit(x, x, batch_size=2, epochs=2, callbacks=callbacks, verbose=0)
    model.predict(x, batch_size=2, callbacks=callbacks, verbose=0)

    graphcost.configure(on="xeon-8488c")
    layers = keras.layers
    model = keras.Sequential([
        keras.Input((9, 9, 3)), layers.Conv2D(4, 3, strides=2, activation="relu"),
        layers.DepthwiseConv2D(3, padding="same"), layers.Flatten(), layers.Dense(5)])
    model.compile("sgd", "mse")
    x, y = numpy.ones((8, 9, 9, 3), "float32"), numpy.ones((8, 5), "float32")
    callbacks = [GraphcostCallback()]
    model.fit(x, y, batch_size=2, epochs=2, validation_data=(x, y), callbacks=callbacks, verbose=0)
    answer = model.predict(x, batch_size=2, callbacks=callbacks, verbose=0)

    with profile_span("eager", ensure_profile=True):
        assert numpy.allclose(model(x[:2]), answer[:2], atol=1e-4)
    with profile_span("transposed", ensure_profile=True):
        tf.matmul(tf.ones((3, 7)), tf.ones((3, 7)), transpose_a=True)

    @tf.function
    def square(x):
        return tf.function(lambda y: y @ y, jit_compile=True)(x) + 1
    square(tf.ones((4, 4)))
    with profile_span("xla", ensure_profile=True):
        square(tf.ones((4, 4)))

    with tempfile.TemporaryDirectory() as folder:
        with profile_span("around", ensure_profile=True), tf.profiler.experimental.Profile(folder):
            with profile_span("inside", ensure_profile=True):
                tf.matmul(tf.ones((2, 2)), tf.ones((2, 2)))
        [theirs] = tf.io.gfile.glob(folder + "/plugins/profile/*/*.xplane.pb")
        assert b"MatMul" in tf.io.gfile.GFile(theirs, "rb").read()
"""

CONV = 2 * 4 * 4 * 4 * 27
DEPTHWISE = 2 * 4 * 4 * 4 * 9
DENSE = 2 * 64 * 5


@pytest.mark.skipif(not importlib.util.find_spec("tensorflow"), reason="needs TensorFlow")
def test_keras_eager_execution_and_the_jobs_own_profiler(job, saved):
    done = job(JOB, KERAS_BACKEND="tensorflow", TF_CPP_MIN_LOG_LEVEL="2", CUDA_VISIBLE_DEVICES="")
    spans = saved()["spans"]
    assert [spans[name]["count"] for name in ("train", "test", "predict")] == [8, 8, 4]
    assert spans["train"]["metadata"] == {"epoch": 1, "batch": 3, "loss": ANY, "samples": 2}
    assert [point[2] for point in spans["test"]["curves"]["samples"]] == [2] * 8
    grouped = saved("grouped")["spans"]
    train, predict = (grouped[name]["curves"] for name in ("train", "predict"))
    assert [point[2] for point in train["samples"]] == [4, 4, 1] * 2
    assert [point[2] for point in predict["samples"]] == [4, 4, 1]
    assert [point[2] for point in train["loss"]] == [3**2] * 6

    totals = {name: [p["totals"] for p in span["profiles"]] for name, span in spans.items()}
    forward = CONV + DEPTHWISE + DENSE
    assert {name: [total["macs"] for total in found] for name, found in totals.items()} == {
        "train": [3 * forward - CONV],  # the images need no gradient
        "test": [forward],
        "predict": [forward],
        "eager": [forward],
        "transposed": [7 * 3 * 7],
        "xla": [None],
        "around": [],
        "inside": [],
    }
    assert totals["train"][0]["predicted_ms"] > 0
    assert done.stderr.count("graphcost:") == done.stderr.count("another profiler") == 1
