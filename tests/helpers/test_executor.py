"""Jobs that share one executor job."""

import asyncio
from unittest.mock import patch

import pytest

from custom_components.indoor_forecast.helpers.executor import async_add_batched_job


async def test_jobs_of_one_iteration_share_an_executor_job_and_fail_alone(hass):
    with patch.object(hass, "async_add_executor_job", wraps=hass.async_add_executor_job) as add_job:
        first, invalid, last = (async_add_batched_job(hass, int, text) for text in ("1", "x", "3"))
        assert (await first, await last) == (1, 3)
        with pytest.raises(ValueError, match="invalid literal"):
            await invalid
        assert add_job.call_count == 1
        assert await async_add_batched_job(hass, int, "4") == 4


async def test_a_cancelled_job_leaves_the_others_their_results(hass):
    cancelled, other = (async_add_batched_job(hass, abs, number) for number in (-1, -2))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await other == 2
