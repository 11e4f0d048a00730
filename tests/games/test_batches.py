"""A dead worker costs no other job, and no worker outlives whoever started it."""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from threading import Event

import psutil

from gtolab.games.batches import ALL_CORES, run_batch

DIE = "__import__('os')._exit(1)"


def test_only_the_job_that_kills_its_worker_again_fails(tmp_path):
    mark = repr(str(tmp_path / "died"))
    once = f"7 if __import__('os').path.exists({mark}) else open({mark}, 'w') and {DIE}"
    jobs = {"once": (once,), "always": (DIE,), "raises": ("1 / 0",), "fine": ("2 + 2",)}
    with ProcessPoolExecutor(1, get_context("spawn")) as given:
        done = dict(run_batch(eval, jobs, given))
    assert (done["once"], done["fine"]) == (7, 4)
    assert isinstance(done["raises"], ZeroDivisionError)
    assert "died twice" in str(done["always"])


def test_stopping_drops_the_rest():
    stop, done = Event(), []
    for key, _ in run_batch(os.getpid, dict.fromkeys(range(50), ()), ALL_CORES, stop):
        done.append(key)
        stop.set()
    assert 0 < len(done) < 50


def test_workers_end_with_a_parent_that_is_killed():
    code = (
        "import os, time; from gtolab.games.batches import *\n"
        "jobs = {1: ('__import__(\"os\").getpid()',), 2: ('__import__(\"time\").sleep(600)',)}\n"
        "for _, pid in run_batch(eval, jobs, ALL_CORES): print(pid, flush=True); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
        psutil.wait_procs([worker], timeout=0.2)
