"""Reach a Dask scheduler, or say quickly why it cannot be reached."""

import asyncio
import logging
import re
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

import distributed

from nidsmap.errors import NidsmapError

CONNECT_SECONDS: float = 5
_ADDRESS = re.compile(r"((tcp|tls)://)?[^\s/]+:[0-9]{1,5}")
_dask: Any = distributed  # little of it is annotated


@contextmanager
def open_client(address: str) -> Iterator[Any]:
    if not _ADDRESS.fullmatch(address):
        raise NidsmapError(
            f"--cluster {address!r} is not the address of a Dask scheduler.",
            "Give the one that `dask scheduler` prints, such as tcp://HOST:8786.",
        )
    with ExitStack() as stack:
        # Dask logs tracebacks for faults that reach the user as plain errors.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL)
        if reason := asyncio.run(_why_no_scheduler(address)):
            raise NidsmapError(
                f"No Dask scheduler answers at {address}: {reason}.",
                "Start `dask scheduler`, and give the address that it prints, not its dashboard's.",
            )
        with in_touch(address):
            client = _dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        yield stack.enter_context(client)


@contextmanager
def in_touch(address: str, client: Any = None) -> Iterator[None]:
    """A client that has lost its scheduler raises errors of many kinds."""
    try:
        yield
    except NidsmapError:
        raise
    except Exception as error:
        connected = client is not None and client.status == "running"
        if connected and not isinstance(error, OSError | CancelledError):
            raise
        raise NidsmapError(
            f"Lost the connection to the Dask scheduler at {address}.",
            "Nothing was written. See the scheduler's log, then run this again.",
        ) from error


async def _why_no_scheduler(address: str) -> str:
    """A client would wait for ever on a server that says nothing, such as a dashboard."""
    tls = _dask.Security().get_connection_args("client")
    try:
        async with _dask.rpc(address, timeout=CONNECT_SECONDS, connection_args=tls) as server:
            identity = await asyncio.wait_for(server.identity(), CONNECT_SECONDS + 1)
    except Exception as error:  # another kind of server can make Dask raise anything
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        text = getattr(cause, "strerror", None) or str(cause) or "no reply in time"
        return text.splitlines()[0][:200].rstrip(".")
    return "" if identity["type"] == "Scheduler" else f"that is a Dask {identity['type'].lower()}"
