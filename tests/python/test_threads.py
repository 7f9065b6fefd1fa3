"""Threads, processes and Ctrl-C."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict

from atlas_neuron import AtlasClassifier, _core, set_threads
from atlas_neuron._threads import default_threads


@pytest.fixture(autouse=True)
def three_threads():
    set_threads(3)
    yield
    set_threads(default_threads())


@pytest.fixture(scope="module")
def digits(mnist):
    return (mnist[0] / 255).astype(np.float32), mnist[1]


def test_threads_change_no_result(digits):
    rows, labels = digits[0][:1500], digits[1][:1500]
    together = AtlasClassifier().fit(rows, labels).predict_proba(rows)
    set_threads(1)
    assert np.array_equal(AtlasClassifier().fit(rows, labels).predict_proba(rows), together)


def test_threads_that_teach_and_ask_one_model_lose_no_lesson():
    model = AtlasClassifier()

    def teach_and_ask(label):
        rows = np.random.default_rng(label).normal(100 * label, 1, (40, 5))
        for row in rows:
            model.partial_fit([row], [label])
            assert model.predict_proba([row]).sum() == pytest.approx(1)
        return model.predict(rows).tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(teach_and_ask, range(6))) == [[label] * 40 for label in range(6)]
    assert model.describe() == [dict.fromkeys(range(6), 40)]


def test_joblib_workers(birds):
    answers = [
        cross_val_predict(AtlasClassifier(), *birds, cv=2, method="predict_proba", n_jobs=jobs)
        for jobs in (1, 2)
    ]
    assert np.array_equal(*answers)


def one_long_call(digits):
    """Straight to the core, since Python would get a turn between two parts of a large input."""
    neuron = _core.Neuron.create({}, 784, None, "")
    rows, texts = digits[0], digits[1].astype(str).tolist()
    return lambda: neuron.learn(rows, texts, None, None)


def test_a_long_call_releases_the_gil(digits):
    call = one_long_call(digits)
    worker = threading.Thread(target=call)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # So this thread runs again only when the worker lets it.
    try:
        worker.start()
        assert worker.is_alive()
    finally:
        sys.setswitchinterval(interval)
        worker.join()


@pytest.fixture
def on_alarm():
    def start(handler):
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)

    yield start
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)


def test_signals_are_handled_inside_a_long_call(digits, on_alarm):
    call = one_long_call((np.tile(digits[0], (4, 1)), np.tile(digits[1], 4)))
    handled = []

    def interrupt_the_third(*_):
        handled.append(True)
        if len(handled) == 3:
            raise KeyboardInterrupt

    on_alarm(interrupt_the_third)
    with pytest.raises(KeyboardInterrupt):
        call()


def test_ctrl_c_changes_nothing(digits, on_alarm):
    rows, labels = digits
    model = AtlasClassifier().fit(rows[:300], labels[:300])
    before = pickle.dumps(model)

    def interrupt(*_):
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        on_alarm(interrupt)
        model.partial_fit(rows, labels + 10)
    assert pickle.dumps(model) == before
    assert model.partial_fit(rows[300:600], labels[300:600]).score(rows[:99], labels[:99]) > 0.9


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_while_another_thread_uses_the_model(digits):
    rows, labels = digits[0][:600], digits[1][:600]
    model = AtlasClassifier().fit(rows, labels)
    done = threading.Event()

    def keep_busy():
        while not done.is_set():
            model.partial_fit(rows[:50], labels[:50]).predict(rows[:50])

    def in_child():
        assert model.partial_fit(rows, labels).score(rows, labels) > 0.9
        if sys.platform == "linux":
            assert len(list(Path("/proc/self/task").iterdir())) >= 3
        set_threads(1)  # Which would wait for ever for the parent's workers.

    worker = threading.Thread(target=keep_busy)
    worker.start()
    try:
        for _ in range(5):
            child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
            child.start()
            child.join(60)
            assert child.exitcode == 0
    finally:
        done.set()
        worker.join()


def test_python_exits_cleanly_while_a_daemon_thread_learns():
    program = """if True:
        import threading, numpy as np
        from atlas_neuron import _core, set_threads
        set_threads(2)
        neuron = _core.Neuron.create({"input": "embeddings"}, 64, None, "")
        rows = np.random.default_rng(0).random((20, 64), np.float32)
        learning = threading.Event()
        def learn():
            while True:
                neuron.learn(rows, ["a", "b"] * 10, None, None)
                learning.set()
        threading.Thread(target=learn, daemon=True).start()
        learning.wait()
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
