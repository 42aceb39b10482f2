"""Run the short blocking jobs of several zones as one executor job.

A handover between threads costs about as much CPU time as such a job does.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN

type _Job = Callable[[], Any]
type _Outcome = tuple[Any, Exception | None]
"""A job's result, or else its exception."""

_PENDING_JOBS: HassKey[dict[asyncio.Future[Any], _Job]] = HassKey(f"{DOMAIN}_pending_jobs")


@callback
def async_add_batched_job[*Args, T](
    hass: HomeAssistant, target: Callable[[*Args], T], *args: *Args
) -> asyncio.Future[T]:
    """Run `target` in the executor, after the others that this iteration of the event loop adds."""
    if _PENDING_JOBS not in hass.data:
        hass.data[_PENDING_JOBS] = {}
        hass.loop.call_soon(_async_start_batch, hass)
    future = hass.loop.create_future()
    hass.data[_PENDING_JOBS][future] = partial(target, *args)
    return future


@callback
def _async_start_batch(hass: HomeAssistant) -> None:
    jobs = hass.data.pop(_PENDING_JOBS)
    batch = hass.async_add_executor_job(lambda: [_run_job(job) for job in jobs.values()])
    batch.add_done_callback(partial(_async_resolve_futures, list(jobs)))


def _run_job(job: _Job) -> _Outcome:
    try:
        return job(), None
    except Exception as error:
        return None, error


@callback
def _async_resolve_futures(
    futures: Sequence[asyncio.Future[Any]], batch: asyncio.Future[list[_Outcome]]
) -> None:
    if batch.cancelled():
        for future in futures:
            future.cancel()
        return
    for future, (result, error) in zip(futures, batch.result(), strict=True):
        if future.cancelled():
            continue
        if error is not None:
            future.set_exception(error)
        else:
            future.set_result(result)
