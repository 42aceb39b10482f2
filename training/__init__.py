"""Offline work: the simulator, pretraining, benchmarks and studies."""
