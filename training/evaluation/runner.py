"""Run independent fits in parallel, with a progress bar and an optional disk cache."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from joblib import Memory, Parallel, delayed
from tqdm import tqdm

from ..estimators.spec import FitBudget

tqdm.monitor_interval = 0  # The monitor thread would outlive the command.


@dataclass(frozen=True)
class Runner:
    """The execution settings of a `fit` or `study` command."""

    budget: FitBudget
    process_count: int = 1
    """0 starts one process per core."""
    cache_directory: Path | None = None

    def build_repeat_budgets(self, repeat_count: int) -> list[FitBudget]:
        """Return a budget with its own seed for each repeat. A quick run has one repeat."""
        if self.budget.quick:
            return [self.budget]
        return [FitBudget(self.budget.seed + index) for index in range(repeat_count)]

    def map[T](
        self,
        label: str,
        function: Callable[..., T],
        argument_tuples: Iterable[tuple[Any, ...]],
        *,
        use_cache: bool = True,
    ) -> list[T]:
        """Call `function` with each tuple of arguments, and return the results in order."""
        memory = Memory(self.cache_directory if use_cache else None, verbose=0)
        create_task = delayed(memory.cache(function))
        tasks = [create_task(*arguments) for arguments in argument_tuples]
        results = Parallel(self.process_count or -1, return_as="generator")(tasks)
        return list(tqdm(results, label, len(tasks), disable=None))
