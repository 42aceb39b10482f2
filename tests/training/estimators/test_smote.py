import numpy as np

from training.estimators.smote import resample_with_smote


def test_smote_balances_classes_with_new_samples_inside_each_class():
    features = np.array([*range(20), 100, 101, 103], float)[:, None]
    resampled, labels = resample_with_smote(features, np.repeat([0, 1], [20, 3]), seed=0)
    assert np.bincount(labels).tolist() == [20, 20]
    assert (resampled[labels == 1].min(), resampled[labels == 1].max()) == (100, 103)
    assert len(np.unique(resampled)) == 40
