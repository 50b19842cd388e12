"""A real Dask cluster on loopback gives the local result, whatever befalls its workers."""

import os
import socket
import sys
import time
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from unittest import mock

import distributed
import polars as pl
import pytest

from nidsmap.errors import NidsmapError
from nidsmap.workflows import cluster as cluster_module
from nidsmap.workflows import cluster_client, cluster_worker
from nidsmap.workflows.align import align
from nidsmap.workflows.predict import predict
from tests.workflows.two_networks import campus_rows, save

FILES = 9  # more than two workers are given at once


def start(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
    )


@pytest.fixture(scope="module")
def running():
    with (
        mock.patch.dict(os.environ),  # Dask leaves its workers' settings there
        start(2) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def client(running, monkeypatch):
    monkeypatch.setattr(cluster_client, "CONNECT_SECONDS", 60)  # the machine may be busy
    running.wait_for_workers(2, timeout=120)
    return running


@pytest.fixture
def address(client):
    return client.scheduler.address


@pytest.fixture
def days(networks):
    """Drifted files of falling length, so that later ones end first, with faults to count."""
    folder = networks.data / "Campus"
    (folder / "week.csv").unlink()
    for day in range(FILES):
        rows = campus_rows(day, 3000 - 300 * day).with_columns(pl.col("size") * 1000)
        with save(rows, folder / f"day{day}.csv").open("a") as file:
            file.write(f"9000,10.0.0.1,bad{day},1,50,1,v,1,ok\n9001,10.0.0.1\n" * (day % 2))
    return networks


@contextmanager
def before_each_part(client, action):
    """Have the workers call `action` with the stream of each part that they are about to write."""

    def patch():
        real = pl.DataFrame.real_write_ipc = pl.DataFrame.write_ipc

        def write(frame, stream, **options):
            action(stream)
            real(frame, stream, **options)

        pl.DataFrame.write_ipc = write

    def restore():
        pl.DataFrame.write_ipc = getattr(pl.DataFrame, "real_write_ipc", pl.DataFrame.write_ipc)

    client.run(patch)
    try:
        yield
    finally:
        client.run(restore, on_error="ignore")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_align_gives_the_local_bytes_and_report(nidsmap, days, address, tmp_path):
    """By relative paths, which mean nothing in the workers' folder."""
    command = ("align", "--src", "Office", "--tgt", "Campus", "--keep", "odd", "--json", "--out")
    for out in (Path("out/rows.parquet"), Path("out/rows.csv")):
        local, expected = nidsmap(*command, out), out.read_bytes()
        out.unlink()
        assert nidsmap(*command, out, "--cluster", address) == local
        assert out.read_bytes() == expected
    assert local.json()["reading"]["skipped"] == {"too_short": 4}
    assert local.json()["reading"]["unparseable"] == {"ms": 4} and "'bad1' in day1" in local.err
    assert names_in(Path("out")) == ["rows.csv", "rows.parquet"]


def test_a_worker_killed_midway_changes_nothing(days, client, address, tmp_path):
    killed = tmp_path / "killed"

    def die_once(stream):
        if not Path(stream.name).with_name("begun").exists():
            return Path(stream.name).with_name("begun").touch()
        stream.write(b"half a part")
        stream.flush()
        try:
            killed.mkdir()
        except FileExistsError:
            return stream.truncate(stream.seek(0))
        os.kill(os.getpid(), 9)

    before = set(client.run(os.getpid).values())
    with before_each_part(client, die_once):
        spread = align(days, "Office", "Campus", tmp_path / "out/spread.parquet", cluster=address)
    local = align(days, "Office", "Campus", tmp_path / "out/local.parquet")
    assert killed.exists() and set(client.run(os.getpid, on_error="ignore").values()) != before
    assert spread.out.read_bytes() == local.out.read_bytes() and spread.tally == local.tally
    assert names_in(tmp_path / "out") == ["local.parquet", "spread.parquet"]


def test_a_file_that_keeps_killing_workers_is_named(networks, client, address, tmp_path):
    def allow(dask_scheduler, failures):
        dask_scheduler.allowed_failures = failures

    client.run_on_scheduler(allow, failures=0)
    try:
        with (
            before_each_part(client, lambda stream: os.kill(os.getpid(), 9)),
            pytest.raises(NidsmapError, match=r"Workers keep dying on week\.csv"),
        ):
            align(networks, "Office", "Campus", tmp_path / "out/rows.csv", cluster=address)
    finally:
        client.run_on_scheduler(allow, failures=3)
    assert not (tmp_path / "out").exists()


def test_predict_agrees_and_loads_the_model_once_a_worker(days, campus_model, client, tmp_path):
    def loadings():
        from nidsmap.workflows.scoring_file import _load

        return _load.cache_info().misses

    model, out = campus_model.model.folder, tmp_path / "scores.csv"
    local, expected = predict(days, model, None, out), out.read_bytes()
    out.unlink()
    spread = predict(days, model, None, out, cluster=client.scheduler.address)
    assert asdict(spread) == asdict(local) and out.read_bytes() == expected
    assert "size" in spread.drift and 0 < spread.attacks < spread.rows
    assert max(client.run(loadings).values()) == 1


def test_the_first_bad_file_gives_the_local_error(days, address, tmp_path):
    for day in (3, 5):
        rows = campus_rows(day, 3000).with_row_index()
        label = pl.when(pl.col("index") == 2999).then(pl.lit(f"new{day}")).otherwise("verdict")
        save(rows.with_columns(verdict=label).drop("index"), days.data / f"Campus/day{day}.csv")
    (out := tmp_path / "out/old.csv").parent.mkdir()
    out.write_text("old")
    messages = []
    for cluster in (None, address):
        with pytest.raises(NidsmapError, match="new3") as error:
            align(days, "Office", "Campus", out, cluster=cluster)
        messages.append(str(error.value))
    assert messages[0] == messages[1]
    assert names_in(out.parent) == ["old.csv"] and out.read_text() == "old"


def test_ctrl_c_cancels_the_tasks_and_leaves_nothing(days, client, address, tmp_path, monkeypatch):
    held, go = tmp_path / "held", tmp_path / "go"

    def hold(stream):
        with held.open("a") as file:
            file.write("x")
        while not go.exists():
            time.sleep(0.05)

    def interrupt(*_):
        if held.exists():
            raise KeyboardInterrupt

    def idle(dask_scheduler):
        return not dask_scheduler.tasks

    monkeypatch.setattr(cluster_module.Cluster, "await_worker", interrupt)
    with before_each_part(client, hold):
        try:
            with pytest.raises(KeyboardInterrupt):
                align(days, "Office", "Campus", tmp_path / "out/rows.csv", cluster=address)
            wait_until(lambda: client.run_on_scheduler(idle))
        finally:
            go.touch()
        busy = lambda dask_worker: dask_worker.state.executing_count  # noqa: E731
        wait_until(lambda: not any(client.run(busy).values()))
    assert not (tmp_path / "out").exists() and len(held.read_text()) <= 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a path that differs by process")
def test_a_file_that_workers_cannot_see_is_named(nidsmap, days, address):
    path = "/proc/self/cwd/data/Campus/day0.csv"
    pair = ("--src", "Office", "--tgt", "Campus", "--tgt-data", path)
    done = nidsmap("align", *pair, "--out", "rows.csv", "--cluster", address)
    assert done.status == 1 and f"cannot read {path}" in done.err and "shared file" in done.err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda order: {"parts": order.parts / "unshared"}, "cannot write in .*unshared"),
        (lambda order: {"sizes": dict.fromkeys(order.sizes, 7)}, r"day0\.csv, and this .* saw 7"),
        (lambda order: {"code": "newer code"}, "runs other code .* not newer code"),
    ],
    ids=["another disk", "another file", "other code on a latecomer"],
)
def test_each_task_checks_its_worker(days, address, tmp_path, monkeypatch, change, message):
    made = cluster_worker.Order.of

    def changed(task, parts):
        return cluster_worker.Order(**vars(order := made(task, parts)) | change(order))

    monkeypatch.setattr(cluster_worker.Order, "of", changed)
    with pytest.raises(NidsmapError, match=f"The worker at tcp://127.0.0.1.*{message}"):
        align(days, "Office", "Campus", tmp_path / "rows.csv", cluster=address)


def test_other_code_is_refused_before_any_work(networks, address, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_worker, "_CODE", "newer code")
    with pytest.raises(NidsmapError, match=r"The worker at .* runs other code .* not newer code"):
        align(networks, "Office", "Campus", tmp_path / "a.csv", tgt_data=Path("x"), cluster=address)


def test_a_cluster_without_workers_is_refused(networks, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "FIRST_WORKER_SECONDS", 0)
    monkeypatch.setattr(cluster_client, "CONNECT_SECONDS", 60)
    with start(0) as empty, pytest.raises(NidsmapError, match="has had no worker"):
        align(networks, "Office", "Campus", tmp_path / "a.csv", cluster=empty.scheduler_address)


def test_a_worker_is_no_scheduler(networks, client, tmp_path):
    with pytest.raises(NidsmapError, match="that is a Dask worker"):
        align(networks, "Office", "Campus", tmp_path / "a.csv", cluster=min(client.nthreads()))


def test_a_scheduler_that_goes_away_is_reported(networks, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_client, "CONNECT_SECONDS", 60)
    with start(0) as doomed:

        def close_once_tasks_wait(*_):
            if doomed.scheduler.tasks:
                doomed.close()

        monkeypatch.setattr(cluster_module.Cluster, "await_worker", close_once_tasks_wait)
        address = doomed.scheduler_address
        with pytest.raises(NidsmapError, match=f"Lost the connection .* {address}"):
            align(networks, "Office", "Campus", tmp_path / "out/a.csv", cluster=address)
    assert not (tmp_path / "out").exists()


def test_bad_addresses_and_a_missing_extra_are_explained(nidsmap, networks, monkeypatch):
    monkeypatch.setattr(cluster_client, "CONNECT_SECONDS", 0.3)

    def refusal(address):
        pair = ("--src", "Office", "--tgt", "Campus")
        done = nidsmap("align", *pair, "--out", "rows.csv", "--cluster", address)
        assert done.status == 1 and not Path("rows.csv").exists()
        return done.err

    with socket.create_server(("127.0.0.1", 0)) as silent:
        closed = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert "no reply in time" in refusal(closed)
    assert f"No Dask scheduler answers at {closed}" in refusal(closed)
    for address in ("", closed.replace("tcp", "http") + "/status"):
        assert "is not the address of a Dask scheduler" in refusal(address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "`cluster` extra" in refusal(closed)
