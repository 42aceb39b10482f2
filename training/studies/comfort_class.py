"""Reproduce the classification of thermal sensation on ASHRAE RP-884: ExtraTrees after SMOTE."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.model_selection import GroupKFold, train_test_split

from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.imported.row_features import Scaler

from ..data.surveys import load_rp884
from ..estimators.classifiers import STUDY_CLASSIFIERS
from ..estimators.ordinal_logit import fit_ordinal_logit, predict_probabilities
from ..estimators.smote import resample_with_smote
from ..estimators.spec import FitBudget
from ..evaluation.backtest import BUILT_IN
from ..evaluation.metrics import compute_classification_metrics
from ..evaluation.report import Report
from ..evaluation.runner import Runner
from ..evaluation.splits import Indices

CLASS_NAMES = ["cold", "neutral", "warm"]
MAJORITY_BASELINE = "Always neutral"
TEST_FRACTION = 0.3
FOLD_COUNT = 4

NUMERIC_FEATURES = [
    *("ta", "tr", "top", "rh", "vel", "met", "clo", "age"),
    *("t_out", "rh_out", "set", "pmv", "ppd"),
]
CATEGORICAL_FEATURES = ["season", "gender", "climate", "building_type", "cooling_type"]
BUILT_IN_FEATURES = {"ta": "temperature", "t_out": "outdoor", "rh": "humidity"}
PLOTTED_COLUMNS = ["ta", "rh", "vel", "met", "clo", "feeling"]
MAX_SKEWNESS = 1
MAX_Z_SCORE = 3


@dataclass(frozen=True)
class Predictions:
    """The labels of a test set, and each model's probabilities with shape (votes, classes)."""

    labels: Indices
    probabilities: dict[str, Floats]


def run_study(directory: Path, runner: Runner) -> Report:
    """Evaluate the classifiers with SMOTE before and after the split."""
    raw_votes = load_rp884(directory)
    feature_table = _preprocess_votes(raw_votes)
    votes = raw_votes.loc[feature_table.index]
    features, labels = feature_table.to_numpy(float), votes["feeling"].to_numpy()
    budget = runner.budget

    shuffled_labels = np.random.default_rng(budget.seed).permutation(labels)
    published, control = runner.map(
        "SMOTE before the split",
        _predict_with_smote_before_split,
        [(features, labels, budget), (features, shuffled_labels, budget)],
    )
    folds = [
        train_test_split(np.arange(len(votes)), test_size=TEST_FRACTION, random_state=budget.seed),
        *GroupKFold(FOLD_COUNT).split(features, groups=votes["contributor"]),
    ]
    fold_predictions = runner.map(
        "SMOTE after the split",
        _predict_with_smote_after_split,
        [(features, labels, budget, train, test) for train, test in folds],
    )
    # The shipped parameters were fitted on these participants, so the model is refitted per fold.
    built_in_votes = votes.rename(columns=BUILT_IN_FEATURES)
    for predictions, (train, test) in zip(fold_predictions, folds, strict=True):
        model = fit_ordinal_logit(built_in_votes.iloc[train])
        predictions.probabilities[BUILT_IN] = predict_probabilities(
            model, built_in_votes.iloc[test]
        )
    random_split, *contributor_folds = fold_predictions
    new_contributors = _concatenate_predictions(contributor_folds)

    report = Report("Cold, neutral or warm")
    report.add_section(
        "Summary",
        f"Accuracy on {len(votes):,} sensation votes, with class boundaries at ±1.5. The study"
        " reports 0.94 for ExtraTrees. Shuffled labels carry no information, so any accuracy above"
        " one third in that column is leakage.",
    )
    protocols = {
        "as published": published,
        "as published, labels shuffled": control,
        "SMOTE after the split": random_split,
        "new contributors": new_contributors,
    }
    scores = {name: _score_predictions(predictions) for name, predictions in protocols.items()}
    accuracies = {name: table["accuracy"].to_dict() for name, table in scores.items()}
    report.add_table("accuracy", pd.DataFrame(accuracies))
    report.add_section(
        "As published: SMOTE before the split",
        "Synthetic samples are interpolated between real ones, and the 70/30 split then puts them"
        " in both sets. Precision, recall, F1 and AUC are means over the three classes.",
    )
    report.add_table("published", scores["as published"])
    _plot_predictions(report, published)
    report.add_section(
        "Without leakage: SMOTE after the split",
        f"Only the training set is balanced. {BUILT_IN} is the integration's default model,"
        " refitted on the training set with the inputs that a home has: temperature, humidity and"
        " outdoor temperature. It is fitted for calibrated probabilities, which log-loss measures.",
    )
    report.add_table("fair", scores["SMOTE after the split"])
    _plot_predictions(report, random_split)
    report.add_section(
        "Without leakage: new contributors",
        f"The same protocol in {FOLD_COUNT} folds, each of which holds out whole field studies.",
    )
    report.add_table("new_contributors", scores["new contributors"])
    _plot_predictions(report, new_contributors)
    _describe_data(report, raw_votes, feature_table.assign(feeling=labels))
    return report


def _preprocess_votes(votes: pd.DataFrame) -> pd.DataFrame:
    """Impute, log-transform and label-encode the features, and drop outliers, as the study does."""
    numeric = votes[NUMERIC_FEATURES].fillna(votes[NUMERIC_FEATURES].median())
    skewed = numeric.columns[numeric.skew() > MAX_SKEWNESS]
    numeric[skewed] = np.log1p(numeric[skewed] - numeric[skewed].min())
    is_inlier = ((numeric - numeric.mean()).abs() <= MAX_Z_SCORE * numeric.std()).all(axis=1)
    codes = {name: votes[name].astype("category").cat.codes for name in CATEGORICAL_FEATURES}
    return numeric.assign(**codes)[is_inlier]


def _run_classifiers(
    train_features: Floats, train_labels: Indices, test_features: Floats, budget: FitBudget
) -> dict[str, Floats]:
    probabilities = {}
    for name, spec in STUDY_CLASSIFIERS.items():
        classifier = spec.fit(spec.grid[0], budget, train_features, train_labels)
        probabilities[name] = classifier.predict_proba(test_features)
    return probabilities


def _predict_with_smote_before_split(
    features: Floats, labels: Indices, budget: FitBudget
) -> Predictions:
    scaled_features = Scaler.fit(features)(features)
    resampled = resample_with_smote(scaled_features, labels, budget.seed)
    train_features, test_features, train_labels, test_labels = train_test_split(
        *resampled, test_size=TEST_FRACTION, random_state=budget.seed
    )
    probabilities = _run_classifiers(train_features, train_labels, test_features, budget)
    return Predictions(test_labels, probabilities)


def _predict_with_smote_after_split(
    features: Floats, labels: Indices, budget: FitBudget, train: Indices, test: Indices
) -> Predictions:
    scaled_features = Scaler.fit(features[train])(features)
    train_features, train_labels = resample_with_smote(
        scaled_features[train], labels[train], budget.seed
    )
    probabilities = _run_classifiers(train_features, train_labels, scaled_features[test], budget)
    class_frequencies = np.bincount(labels[train]) / len(train)
    probabilities[MAJORITY_BASELINE] = np.tile(class_frequencies, (len(test), 1))
    return Predictions(labels[test], probabilities)


def _concatenate_predictions(folds: list[Predictions]) -> Predictions:
    probabilities = {
        name: np.vstack([fold.probabilities[name] for fold in folds])
        for name in folds[0].probabilities
    }
    return Predictions(np.concatenate([fold.labels for fold in folds]), probabilities)


def _score_predictions(predictions: Predictions) -> pd.DataFrame:
    """Return a row of metrics per model."""
    scores = {
        name: compute_classification_metrics(predictions.labels, probabilities)
        for name, probabilities in predictions.probabilities.items()
    }
    return pd.DataFrame(scores).T


def _plot_predictions(report: Report, predictions: Predictions) -> None:
    names = [name for name in predictions.probabilities if name != MAJORITY_BASELINE]
    title = "Confusion matrices and ROC curves"
    with report.add_plot(title, 2, len(names), height_inches=5) as grid:
        for name, (matrix_axes, roc_axes) in zip(names, grid.T, strict=True):
            probabilities = predictions.probabilities[name]
            metrics.ConfusionMatrixDisplay.from_predictions(
                predictions.labels,
                probabilities.argmax(axis=1),
                display_labels=CLASS_NAMES,
                ax=matrix_axes,
                cmap="Blues",
                colorbar=False,
            )
            matrix_axes.set_title(name)
            for label, class_name in enumerate(CLASS_NAMES):
                false_positive_rate, true_positive_rate, _ = metrics.roc_curve(
                    predictions.labels == label, probabilities[:, label]
                )
                roc_axes.plot(false_positive_rate, true_positive_rate, label=class_name)
            roc_axes.axline((0, 0), slope=1, color="k", linewidth=0.5)
            roc_axes.set(xlabel="false positive rate", ylabel="true positive rate")
            roc_axes.legend()


def _describe_data(report: Report, raw: pd.DataFrame, preprocessed: pd.DataFrame) -> None:
    report.add_section(
        "Data",
        f"ASHRAE RP-884: {len(raw):,} votes by the participants of its field studies. Categories"
        " are label-encoded, skewed features are log-transformed, and rows with a z-score over"
        f" {MAX_Z_SCORE} are dropped. As in the study, these steps precede every split.",
    )
    title = "Before (top) and after (bottom) preprocessing"
    with report.add_plot(title, 2, len(PLOTTED_COLUMNS), height_inches=3.6) as grid:
        for axes_row, table in zip(grid, (raw, preprocessed), strict=True):
            for name, axes in zip(PLOTTED_COLUMNS, axes_row, strict=True):
                axes.hist(table[name].dropna(), bins=25)
                axes.set(title=name, yticks=[])
