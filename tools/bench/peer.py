"""Times each lab's main workload in well-written NumPy (float64); prints JSON, seconds, best of 3.

    python peer.py DATA WORKLOAD ...

DATA is the folder with iris.csv and the MNIST files. A workload is a function below, or a product
such as TN_784x100x32. Import and data loading are outside the timings. With no workload, it says what NumPy runs on.
"""
import ctypes
import gzip
import json
import sys
import time
from pathlib import Path

import numpy as np

DATA = None  # set by whoever runs a workload


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def perceptron():
    """The seven learning-rate and start-weight combinations."""
    iris = np.loadtxt(DATA / "iris.csv", delimiter=",", skiprows=1, usecols=(2, 3))
    x, t = np.c_[np.ones(100), iris[:100]], np.repeat([-1.0, 1.0], 50)
    runs = [((1, 1, 1), lr) for lr in (1, 0.5, 0.1)]
    runs += [(w, 0.1) for w in ((-1, 1, 1), (1, -1, -1), (1, -1, 1), (-1, 1, -1))]

    def run():
        for w, lr in runs:
            w = np.array(w, float)
            while (e := t - np.sign(x @ w)).any():
                w += lr * (x.T @ e) / 100
    return run


def sigmoid_net(x, t, sizes, lr, steps):
    def run():
        rng = np.random.default_rng(0)
        ws = [rng.uniform(-1, 1, s) for s in zip(sizes, sizes[1:])]
        bs = [np.zeros(n) for n in sizes[1:]]
        for _ in range(steps):
            acts = [x]
            for w, b in zip(ws, bs):
                acts.append(sigmoid(acts[-1] @ w + b))
            d = (acts[-1] - t) / len(x)
            for k in reversed(range(len(ws))):
                dz = d * acts[k + 1] * (1 - acts[k + 1])
                if k:
                    d = dz @ ws[k].T
                ws[k] -= lr * (acts[k].T @ dz)
                bs[k] -= lr * dz.sum(0)
    return run


def backprop():
    """2-2-2-1, four samples, full batch, 10,000 epochs."""
    x = np.array([[1, 0.1], [0.1, 1], [0.1, 0.1], [1, 1]])
    return sigmoid_net(x, np.array([[1.0], [0], [0], [1]]), [2, 2, 2, 1], 0.1, 10_000)


def experiments():
    """4-20-3 on 800 samples, 1,000 full-batch steps."""
    rng = np.random.default_rng(0)
    return sigmoid_net(rng.normal(size=(800, 4)), np.eye(3)[rng.integers(3, size=800)], [4, 20, 3], 0.1, 1000)


def experiments_wide():
    """50-72-7 on 1,500 samples, 200 full-batch steps."""
    rng = np.random.default_rng(0)
    return sigmoid_net(rng.normal(size=(1500, 50)), np.eye(7)[rng.integers(7, size=1500)], [50, 72, 7], 0.1, 200)


def experiments_held_out():
    """18-44-5 on 2,600 samples, 200 full-batch steps."""
    rng = np.random.default_rng(0)
    return sigmoid_net(rng.normal(size=(2600, 18)), np.eye(5)[rng.integers(5, size=2600)], [18, 44, 5], 0.1, 200)


def load(part):
    def idx(name, header):
        return np.frombuffer(gzip.open(DATA / name).read(), np.uint8, offset=header)
    return (idx(part + "-images-idx3-ubyte.gz", 16).reshape(-1, 784).astype(float),
            idx(part + "-labels-idx1-ubyte.gz", 8))


def mnist_ready():
    return lambda: (load("train"), load("t10k"))


def mnist_epoch(sizes, size=100, lr=0.01):
    x, y = load("train")

    def run():
        rng = np.random.default_rng(0)
        ws = [rng.normal(0, 0.01, s) for s in zip(sizes, sizes[1:])]
        bs = [np.zeros(n) for n in sizes[1:]]
        for batch in rng.permutation(60_000).reshape(-1, size):
            acts = [x[batch]]
            for w, b in zip(ws[:-1], bs):
                acts.append(np.maximum(acts[-1] @ w + b, 0))
            z = acts[-1] @ ws[-1] + bs[-1]
            d = np.exp(z - z.max(1, keepdims=True))
            d /= d.sum(1, keepdims=True)
            d[np.arange(size), y[batch]] -= 1
            d *= lr / size
            for k in reversed(range(len(ws))):
                dw, db = acts[k].T @ d, d.sum(0)
                if k:
                    d = (d @ ws[k].T) * (acts[k] > 0)
                ws[k] -= dw
                bs[k] -= db
    return run


def mnist():
    """One epoch of 784-32-16-10, batch 100."""
    return mnist_epoch([784, 32, 16, 10])


def mnist_deep():
    """One epoch of 784-128-64-64-10, batch 100."""
    return mnist_epoch([784, 128, 64, 64, 10])


def mnist_small_batch():
    return mnist_epoch([784, 50, 10], 32, 0.001)


def mnist_large_batch():
    return mnist_epoch([784, 200, 75, 10], 250, 0.001)


def mnist_held_out():
    return mnist_epoch([784, 110, 45, 10], 150, 0.001)


def fuzzy():
    """Max-min similarity and transitive closure by squaring, 400 samples of 5 features."""
    x = np.random.default_rng(0).uniform(0.1, 1, (400, 5))

    def run():
        r = np.minimum(x[:, None], x).sum(2) / np.maximum(x[:, None], x).sum(2)
        while not np.array_equal(r, square := np.array([np.minimum(row[:, None], r).max(0) for row in r])):
            r = square
    return run


def fuzzy_rows():
    """The same job: NumPy works on whole rows either way."""
    return fuzzy()


def genetic():
    """20 runs of 1,000 generations of 100 individuals, 18 bits."""
    def run():
        for seed in range(20):
            rng = np.random.default_rng(seed)
            genes = rng.integers(1 << 18, size=100)
            for _ in range(1000):
                x = genes / (1 << 18) * 3 - 1
                f = x * np.sin(10 * np.pi * x) + 2
                wheel = np.cumsum(f - f.min() + 1e-6)
                genes = genes[np.searchsorted(wheel, rng.random(100) * wheel[-1])]
                swap = (genes[:30] ^ genes[30:60]) & 511
                genes[:30] ^= swap
                genes[30:60] ^= swap
                genes ^= (rng.random(100) < 0.1) << rng.integers(18, size=100)
    return run


def rastrigin(x):
    return (x * x + 10 - 10 * np.cos(2 * np.pi * x)).sum(1)


def evolution():
    """30 runs of DE/rand/1/bin in 10 dimensions: 1,000 generations of 50 members. Returns the median result."""
    def once(rng):
        rows = np.arange(50)
        pop = rng.uniform(-5.12, 5.12, (50, 10))
        values = rastrigin(pop)
        # The draws that do not depend on the population are made for all generations at once.
        others = rng.integers(1, 50, (1000, 50, 3))
        while (clash := (others == np.roll(others, 1, 2)).any(2)).any():
            others[clash] = rng.integers(1, 50, (clash.sum(), 3))
        crossed = (rng.random((1000, 50, 10)) < 0.9) | (rng.integers(10, size=(1000, 50, 1)) == np.arange(10))
        for (a, b, c), mask in zip((others.transpose(0, 2, 1) + rows) % 50, crossed):
            trials = np.where(mask, pop[a] + 0.5 * (pop[b] - pop[c]), pop)
            if (outside := abs(trials) > 5.12).any():
                trials[outside] = rng.uniform(-5.12, 5.12, outside.sum())
            new = rastrigin(trials)
            np.copyto(pop, trials, where=(new <= values)[:, None])
            values = np.minimum(values, new)
        return values.min()
    return lambda: np.median([once(np.random.default_rng(seed)) for seed in range(30)])


def swarm():
    """30 runs of a star swarm in 10 dimensions: 1,000 iterations of 40 particles. Returns the median result."""
    def once(rng):
        x = rng.uniform(-5.12, 5.12, (40, 10))
        v, best, values = np.zeros_like(x), x.copy(), rastrigin(x)
        for r1, r2 in 1.5 * rng.random((1000, 2, 40, 10)):
            v = 0.7 * v + r1 * (best - x) + r2 * (best[values.argmin()] - x)
            x += v
            if (outside := abs(x) > 5.12).any():
                x, v[outside] = x.clip(-5.12, 5.12), 0
            new = rastrigin(x)
            np.copyto(best, x, where=(new < values)[:, None])
            values = np.minimum(values, new)
        return values.min()
    return lambda: np.median([once(np.random.default_rng(seed)) for seed in range(30)])


def berlin():
    xy = np.loadtxt(DATA / "berlin52.tsp", skiprows=6, max_rows=52, usecols=(1, 2))
    return np.floor(np.linalg.norm(xy[:, None] - xy, axis=2) + 0.5)


def mean_excess(once):
    """By how many per cent the mean of 5 runs exceeds berlin52's shortest tour."""
    return lambda: 100 * (np.mean([once(np.random.default_rng(seed)) for seed in range(5)]) / 7542 - 1)


def annealing():
    """5 runs of 200,000 attempts at a 2-opt move. Each depends on the last, so only the draws are vectorised; lists are the faster for the rest."""
    d = berlin().tolist()

    def once(rng):
        tour = rng.permutation(52).tolist()
        tour.append(tour[0])
        length = shortest = sum(d[a][b] for a, b in zip(tour, tour[1:]))
        best, (p, q) = tour[:], rng.integers(1, 52, (2, 200_000))
        tolerated = np.geomspace(1000, 5, 200_000) * rng.exponential(size=200_000)
        for i, j, limit in zip(np.minimum(p, q).tolist(), np.maximum(p, q).tolist(), tolerated.tolist()):
            before, after, b, c = d[tour[i - 1]], d[tour[j + 1]], tour[i], tour[j]
            if (change := before[c] + after[b] - before[b] - after[c]) < limit:
                tour[i:j + 1] = tour[j:i - 1:-1]
                if (length := length + change) < shortest:
                    best, shortest = tour[:], length
        return sum(d[a][b] for a, b in zip(best, best[1:]))
    return mean_excess(once)


def ants():
    """5 runs of the ant system on berlin52: 60 rounds of 25 ants, which walk in step."""
    d = berlin()

    def once(rng):
        tau, sight, each, shortest = np.full((52, 52), 25 / 8980), np.maximum(d, 1e-9) ** -3, np.arange(25), np.inf
        for _ in range(60):
            appeal, left, tours = tau * sight, np.ones((25, 52)), np.empty((52, 25), int)
            tours[0] = rng.integers(52, size=25)
            for i, draws in enumerate(rng.random((51, 25, 1))):
                left[each, tours[i]] = 0
                wheel = (appeal[tours[i]] * left).cumsum(1)
                tours[i + 1] = (wheel > draws * wheel[:, -1:]).argmax(1)
            after = np.roll(tours, -1, 0)
            lengths = d[tours, after].sum(0)
            laid = np.bincount((52 * tours + after).ravel(), np.tile(1 / lengths, 52), 52 * 52).reshape(52, 52)
            tau, shortest = 0.7 * tau + laid + laid.T, min(shortest, lengths.min())
        return shortest
    return mean_excess(once)


def triangles(x, lo, hi, n):
    return np.maximum(0, 1 - abs(x.clip(lo, hi)[:, None] - np.linspace(lo, hi, n)) * ((n - 1) / (hi - lo)))


def control():
    """Mamdani inference for 101 x 101 readings, on 120 strips. Returns the standard deviation of the times."""
    times = (np.arange(120) + 0.5) / 2
    words = triangles(times, 0, 60, 5).T.copy()

    def run():
        amounts, strengths = triangles(np.arange(101.0), 0, 100, 3), np.zeros((5, 101, 101))
        for i, j in np.ndindex(3, 3):
            np.maximum(strengths[i + j], np.minimum.outer(amounts[:, i], amounts[:, j]), out=strengths[i + j])
        minutes = np.empty((101, 101))
        for row in range(101):
            mu = np.minimum(strengths[:, row, :, None], words[:, None]).max(0)
            minutes[row] = mu @ times / mu.sum(1)
        return minutes.std()
    return run


def control_cart():
    """40 times 200 steps of 16 carts at once, each under two Sugeno tables. Returns the mean cost."""
    forces, peaks = np.array([[-30.0, -10, 0], [-10, 0, 10], [0, 10, 30]]), np.array([-1.0, 0, 1])

    def run():
        rng, total = np.random.default_rng(0), 0
        for _ in range(40):
            k = 10 ** (2 * (np.c_[[0.8, 0.41, 0.29, 0.31]] + 0.02 * rng.random((4, 16))) - 1)
            state, cost = np.tile(np.c_[[0.2, 0, 1, 0]], 16), 0
            angle, spin, x, speed = state
            for _ in range(200):
                mu = np.maximum(0, 1 - abs((k * state).clip(-1, 1)[..., None] - peaks))
                force = (mu[::2] @ forces * mu[1::2]).sum((0, 2))
                sin, cos = np.sin(angle), np.cos(angle)
                drive = (force.clip(-30, 30) + 0.05 * spin * spin * sin) / 1.1
                turn = (9.8 * sin - cos * drive) / (2 / 3 - 0.05 / 1.1 * cos * cos)
                speed += 0.02 * (drive - 0.05 / 1.1 * turn * cos)
                spin += 0.02 * turn
                state[::2] += 0.02 * state[1::2]
                cost += x * x + 10 * angle * angle + 0.01 * force * force
            total += cost.mean() / 200
        return total / 40
    return run


def flowers():
    return np.loadtxt(DATA / "iris.csv", delimiter=",", skiprows=1, usecols=range(4))


def c_means():
    """20 runs of 50 rounds on the irises, with 3 clusters and m = 2. Returns the last objective."""
    x, m = flowers().T.copy(), 2.0

    def run():
        for _ in range(20):
            centres = x[:, :3].T
            for _ in range(50):
                u = np.maximum(((x - centres[..., None]) ** 2).sum(1), 1e-100) ** (-1 / (m - 1))
                weights = (u / u.sum(0)) ** m
                centres = weights @ x.T / weights.sum(1, keepdims=True)
        return (weights * ((x - centres[..., None]) ** 2).sum(1)).sum()
    return run


def c_means_table():
    """The same job: NumPy works on whole matrices either way."""
    return c_means()


def maps():
    """Five maps of 8 x 8 units on the irises, of 5,000 steps each. Returns the mean quantisation error."""
    x = flowers()
    grid = np.array(list(np.ndindex(8, 8)), float)
    gaps = ((grid[:, None] - grid) ** 2).sum(2)

    def run():
        error = 0
        for seed in range(5):
            rng = np.random.default_rng(seed)
            units = rng.choice(x, 64).T.copy()
            for t, sample in enumerate(rng.choice(x, 5000)[..., None]):
                decay, towards = 1 / (1 + 2 * t / 5000), sample - units
                winner = (towards * towards).sum(0).argmin()
                units += 0.5 * decay * np.exp(gaps[winner] / (-8 * decay * decay)) * towards
            error += np.linalg.norm(x[..., None] - units, axis=1).min(1).mean() / 5
        return error
    return run


def seconds(run):
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def product(name):
    """Seconds for one product: the best of 10 runs of about 10^8 multiplications."""
    m, k, n = map(int, name[3:].split("x"))
    rng = np.random.default_rng(0)
    a = rng.normal(size=(k, m)).T if name[0] == "T" else rng.normal(size=(m, k))
    b = rng.normal(size=(n, k)).T if name[1] == "T" else rng.normal(size=(k, n))
    c, count = np.empty((m, n)), 1 + 100_000_000 // (m * k * n)

    def run():
        for _ in range(count):
            np.matmul(a, b, out=c)
    return min(seconds(run) for _ in range(10)) / count


def about():
    """The versions, and the vector code that OpenBLAS and NumPy say they have chosen."""
    from numpy.lib.introspect import opt_func_info
    loops = opt_func_info("^exp$", "float64")["exp"]["dd"]["current"]
    library = ctypes.CDLL(np._core._multiarray_umath.__file__)
    for symbol in ("scipy_openblas_get_corename64_", "openblas_get_corename"):
        if corename := getattr(library, symbol, None):
            corename.restype = ctypes.c_char_p
            return f"NumPy {np.__version__} with {loops} loops and OpenBLAS's {corename().decode()} kernel"
    return f"NumPy {np.__version__} with {loops} loops and an unknown BLAS kernel"


def measure(name):
    if name not in globals():
        return product(name)
    run = globals()[name]()
    return min(seconds(run) for _ in range(3))


if __name__ == "__main__":
    DATA = Path(sys.argv[1])
    print(json.dumps({name: measure(name) for name in sys.argv[2:]}) if sys.argv[2:] else about())
