"""Measure the gain from a person's own votes, and from choosing when to request them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from indoor_forecast_model.comfort.scale import PREFERENCE, compute_class_probabilities
from indoor_forecast_model.comfort.votes import PreferencePosterior
from indoor_forecast_model.core.types import Floats

from ...evaluation.metrics import compute_log_loss
from ...evaluation.splits import Indices

REQUEST_COUNT = 5
CANDIDATES_PER_REQUEST = 3
"""The number of occasions in one day from which a vote request is chosen."""


@dataclass(frozen=True)
class PersonVotes:
    """One person's votes, with the logits of the default model. Each array has shape (votes,)."""

    cold_logits: Floats
    warm_logits: Floats
    labels: Indices

    def update_posterior(self, posterior: PreferencePosterior, index: int) -> PreferencePosterior:
        """Return `posterior` conditioned on the vote at `index`."""
        rows = slice(index, index + 1)
        return posterior.update(self.cold_logits[rows], self.warm_logits[rows], self.labels[rows])


def _iter_people(votes: pd.DataFrame) -> Iterator[PersonVotes]:
    for _, rows in votes.groupby("person"):
        shift = PREFERENCE.compute_shift(rows["outdoor"], rows["humidity"])
        cold_logits, warm_logits = PREFERENCE.compute_logits(
            rows["temperature"].to_numpy(), PREFERENCE.lower + shift, PREFERENCE.upper + shift
        )
        yield PersonVotes(cold_logits, warm_logits, rows["feeling"].to_numpy(int))


def evaluate_adaptation(votes: pd.DataFrame) -> dict[str, float]:
    """Return the log-loss with and without adaptation, predicting each vote before learning it."""
    people = list(_iter_people(votes))
    unadapted, adapted = [], []
    for person in people:
        unadapted.append(compute_class_probabilities(person.cold_logits, person.warm_logits))
        posterior = PreferencePosterior.from_prior()
        for index in range(len(person.labels)):
            adapted.append(posterior.predict(person.cold_logits[index], person.warm_logits[index]))
            posterior = person.update_posterior(posterior, index)
    labels = np.concatenate([person.labels for person in people])
    unadapted_loss = compute_log_loss(labels, np.vstack(unadapted))
    adapted_loss = compute_log_loss(labels, np.vstack(adapted))
    return {
        "people": len(people),
        "votes": len(labels),
        "unadapted": unadapted_loss,
        "personal": adapted_loss,
        "gain": unadapted_loss - adapted_loss,
    }


def evaluate_vote_requests(
    votes: pd.DataFrame, repeat_count: int = 20, seed: int = 0
) -> dict[str, float]:
    """Estimate how many informative requests reach the loss of `REQUEST_COUNT` random ones."""
    rng = np.random.default_rng(seed)
    pool_size = REQUEST_COUNT * CANDIDATES_PER_REQUEST
    people = [each for each in _iter_people(votes) if len(each.labels) >= pool_size + REQUEST_COUNT]
    random_curves, informed_curves = [], []
    for person in people:
        orders = np.array([rng.permutation(len(person.labels)) for _ in range(repeat_count)])
        candidates = orders[:, :pool_size].reshape(-1, REQUEST_COUNT, CANDIDATES_PER_REQUEST)
        test_sets = orders[:, pool_size:]
        random_curves.append(_compute_learning_curve(person, candidates[..., :1], test_sets))
        informed_curves.append(_compute_learning_curve(person, candidates, test_sets))
    random_loss = np.mean(random_curves, axis=0)[-1]
    informed_losses = np.mean(informed_curves, axis=0)

    # Extrapolate the last request's gain linearly, up to twice the number of requests.
    extrapolated = informed_losses[-1] + REQUEST_COUNT * (informed_losses[-1] - informed_losses[-2])
    losses = np.append(informed_losses, extrapolated)
    request_counts = [*range(REQUEST_COUNT + 1), 2 * REQUEST_COUNT]
    required_count = float(np.interp(-random_loss, -losses, request_counts))
    return {
        "people": len(people),
        "at_random": random_loss,
        "timed": informed_losses[-1],
        "votes_needed": required_count,
        "votes_saved": 1 - required_count / REQUEST_COUNT,
    }


def _compute_learning_curve(
    person: PersonVotes, candidates: Indices, test_sets: Indices
) -> list[float]:
    """Return the mean test log-loss before and after each request.

    `candidates` has shape (repeats, requests, occasions), and `test_sets` (repeats, votes).
    """
    repeats = zip(candidates, test_sets, strict=True)
    probabilities = np.hstack([_simulate_requests(person, *repeat) for repeat in repeats])
    labels = person.labels[test_sets.ravel()]
    return [compute_log_loss(labels, after_request) for after_request in probabilities]


def _simulate_requests(person: PersonVotes, candidates: Indices, test: Indices) -> Floats:
    """Learn the most informative vote of each row of `candidates`, and predict the `test` votes.

    The result has shape (requests + 1, votes, classes), and starts with the prior's prediction.
    """
    posteriors = [PreferencePosterior.from_prior()]
    for indices in candidates:
        logits = person.cold_logits[indices], person.warm_logits[indices]
        best_index = indices[posteriors[-1].compute_information_gain(*logits).argmax()]
        posteriors.append(person.update_posterior(posteriors[-1], best_index))
    test_logits = person.cold_logits[test], person.warm_logits[test]
    return np.array([posterior.predict(*test_logits) for posterior in posteriors])
