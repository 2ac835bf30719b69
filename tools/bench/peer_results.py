"""Runs a workload of chapters 7 to 10 in NumPy, and in the field's library if it has one that is installed.

    python peer_results.py DATA WORKLOAD

Prints JSON: for each, its name, the best of 3 times in seconds, and the result that peer.py's function describes.
"""
import contextlib
import json
import sys
import time
from pathlib import Path

import numpy as np

sys.dont_write_bytecode = True
import peer


def evolution():
    from scipy.optimize import differential_evolution

    def once(seed):
        return differential_evolution(
            lambda x: peer.rastrigin(x.T), [(-5.12, 5.12)] * 10, strategy="rand1bin", popsize=5, maxiter=1000, mutation=0.5,
            recombination=0.9, tol=0, polish=False, init="random", updating="deferred", vectorized=True, rng=seed).fun
    return "SciPy", lambda: np.median([once(seed) for seed in range(30)])


def control():
    """By scikit-fuzzy's own functions, without the bookkeeping of its control systems."""
    import skfuzzy
    readings, times = np.arange(101.0), (np.arange(120) + 0.5) / 2
    words = np.array([skfuzzy.trimf(times, [p - 15, p, p + 15]) for p in range(0, 61, 15)])
    rules = words[np.add.outer(range(3), range(3)).ravel()]

    def run():
        amounts = np.transpose([skfuzzy.trimf(readings, [p - 50, p, p + 50]) for p in (0, 50, 100)])
        shapes = (np.minimum(np.minimum.outer(a, b).reshape(9, 1), rules).max(0) for a in amounts for b in amounts)
        return np.std([skfuzzy.defuzz(times, mu, "centroid") for mu in shapes])
    return "scikit-fuzzy", run


def c_means():
    import skfuzzy
    x = peer.flowers().T
    start = skfuzzy.cmeans_predict(x, x.T[:3], 2, 0, 2)[0]
    return "scikit-fuzzy", lambda: [skfuzzy.cmeans(x, 3, 2, 0, 50, init=start)[4][-1] for _ in range(20)][-1]


def c_means_table():
    return c_means()


def maps():
    from minisom import MiniSom
    x = peer.flowers()

    def once(seed):
        som = MiniSom(8, 8, 4, sigma=2, learning_rate=0.5, random_seed=seed)
        som.random_weights_init(x)
        som.train_random(x, 5000)
        return som.quantization_error(x)
    return "MiniSom", lambda: np.mean([once(seed) for seed in range(5)])


def measure(name, run):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return {"Name": name, "Seconds": min(times), "Result": float(result)}


peer.DATA, workload = Path(sys.argv[1]), sys.argv[2]
rivals = [("NumPy", getattr(peer, workload)())]
if workload in globals():
    with contextlib.suppress(ImportError):
        rivals.append(globals()[workload]())
print(json.dumps([measure(*rival) for rival in rivals]))
