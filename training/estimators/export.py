"""Convert fitted estimators to the numpy predictors that the integration evaluates."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from catboost import CatBoost
from sklearn.base import is_classifier
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor, RandomForestRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVR, NuSVR
from sklearn.tree import DecisionTreeRegressor

from indoor_forecast_model.imported.predictors import LEAF, Kernel, Linear, Predictor, Trees

from .spec import Estimator


def export_predictors(estimator: Estimator) -> list[Predictor]:
    """Return one predictor for a regressor, one per class for a classifier, none if unsupported.

    The predictors of a forest classifier output probabilities; those of other classifiers, logits.
    """
    match estimator:
        case ExtraTreesRegressor() | RandomForestRegressor() | ExtraTreesClassifier():
            output_count = len(estimator.classes_) if is_classifier(estimator) else 1
            return [_export_forest(estimator.estimators_, index) for index in range(output_count)]
        case DecisionTreeRegressor():
            return [_export_forest([estimator], 0)]
        case CatBoost():
            return _export_catboost(estimator)
        case SVR() | NuSVR():
            weights, bias = estimator.dual_coef_[0], estimator.intercept_[0]
            return [Kernel(estimator.support_vectors_, weights, np.array(estimator.gamma), bias)]
        case KernelRidge():
            gamma = np.array(estimator.gamma)
            return [Kernel(estimator.X_fit_, estimator.dual_coef_, gamma, np.array(0.0))]
        case _ if type(estimator).__module__.startswith("sklearn.linear_model"):
            weights, biases = np.atleast_2d(estimator.coef_), np.ravel(estimator.intercept_)
            return list(map(Linear, weights, biases, strict=True))
    return []


def _build_tree(children: np.ndarray, feature: np.ndarray, value: np.ndarray) -> Trees:
    """Build an ensemble of one tree.

    `children` has shape (nodes, 2). `value` is a node's threshold, or a leaf's output.
    """
    return Trees(np.zeros(1, int), children, feature, value, np.array(0.0))


def _concatenate_trees(trees: list[Trees]) -> Trees:
    """Merge single trees into one node table whose output is their sum."""
    node_counts = [len(tree.value) for tree in trees]
    roots = np.cumsum([0, *node_counts[:-1]], dtype=np.int32)
    children = [
        np.where(tree.children == LEAF, LEAF, tree.children + root)
        for tree, root in zip(trees, roots, strict=True)
    ]
    return Trees(
        roots,
        np.concatenate(children, dtype=np.int32),
        np.concatenate([tree.feature for tree in trees], dtype=np.int16),
        np.concatenate([tree.value for tree in trees]),
        np.array(0.0),
    )


def _export_forest(members: list[Estimator], output_index: int) -> Trees:
    """Export the mean of scikit-learn trees for one output."""
    trees = []
    for member in members:
        nodes = member.tree_
        children = np.column_stack([nodes.children_left, nodes.children_right])
        leaf_values = nodes.value[:, 0, output_index] / len(members)
        value = np.where(nodes.children_left == LEAF, leaf_values, nodes.threshold)
        trees.append(_build_tree(children, np.maximum(nodes.feature, 0), value))
    return _concatenate_trees(trees)


def _export_catboost(model: Estimator) -> list[Predictor]:
    with TemporaryDirectory() as directory:
        path = Path(directory, "model.json")
        model.save_model(str(path), format="json")
        dump = json.loads(path.read_bytes())
    scale, biases = dump["scale_and_bias"]
    predictors: list[Predictor] = []
    for output_index, bias in enumerate(biases):
        trees = []
        for tree in dump["oblivious_trees"]:
            # The outputs are interleaved in `leaf_values`.
            leaf_values = scale * np.array(tree["leaf_values"][output_index :: len(biases)])
            trees.append(_expand_oblivious_tree(tree["splits"] or [], leaf_values))
        predictors.append(replace(_concatenate_trees(trees), bias=np.array(float(bias))))
    return predictors


def _expand_oblivious_tree(splits: list[dict[str, Any]], leaf_values: np.ndarray) -> Trees:
    """Expand one split per level, listed from the leaves up, to a complete binary tree."""
    node_splits = [split for level, split in enumerate(reversed(splits)) for _ in range(2**level)]
    split_children = np.arange(1, 2 * len(node_splits) + 1).reshape(-1, 2)
    leaf_children = np.full((len(leaf_values), 2), LEAF)
    features = [split["float_feature_index"] for split in node_splits] + [0] * len(leaf_values)
    thresholds = np.array([split["border"] for split in node_splits], np.float32)
    return _build_tree(
        np.vstack([split_children, leaf_children]),
        np.array(features),
        np.concatenate([thresholds, leaf_values]),
    )
