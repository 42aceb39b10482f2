"""Adapters for benchmarks: pandas tables in and out of the integration's own model."""

from .control import plan_setpoints
from .forecast import predict
from .weekly_load import predict_weekly_load

__all__ = ["plan_setpoints", "predict", "predict_weekly_load"]
