"""Writes oracle_08.json to standard output. Needs NumPy and SciPy; run it in this folder."""
import json
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

DATA = Path("../../kernel/engine/files/data")


def distances(xy):
    return np.floor(np.linalg.norm(xy[:, None] - xy, axis=2) + 0.5)


def tours(name):
    rows = [line.split() for line in (DATA / f"{name}.tsp").read_text().splitlines()]
    d = distances(np.array([[float(v) for v in row[1:]] for row in rows if row and row[0].isdigit()]))
    greedy = [0]
    while len(greedy) < len(d):
        greedy.append(min((c for c in range(len(d)) if c not in greedy), key=lambda c: d[greedy[-1], c]))
    return [d[tour, np.roll(tour, -1)].sum() for tour in (np.arange(len(d)), greedy)]


def unseen(k):
    """Map k of those from which the first challenge's check draws."""
    n = 70 + k % 3 * 10
    state, numbers = n + k // 3 * 1000, []
    for _ in range(2 * n):
        state = state * 48271 % 2147483647
        numbers.append(state % 3000)
    return distances(np.reshape(numbers, (n, 2)))


def optimum(d):
    """The shortest tour's length, proved by integer programming: forbid each smaller loop until none is left."""
    n = len(d)
    i, j = np.triu_indices(n, 1)
    rules = [optimize.LinearConstraint(sparse.csr_array([(i == c) | (j == c) for c in range(n)], dtype=float), 2, 2)]
    while True:
        result = optimize.milp(d[i, j], constraints=rules, integrality=1, bounds=(0, 1), options={"mip_rel_gap": 0})
        used = result.x > 0.5
        loops, loop = sparse.csgraph.connected_components(sparse.csr_array((d[i, j][used], (i[used], j[used])), (n, n)), directed=False)
        if loops == 1:
            return round(result.fun)
        rules += [optimize.LinearConstraint((loop[i] == k) & (loop[j] == k), ub=(loop == k).sum() - 1) for k in range(loops)]


print(json.dumps({
    "file_order_and_nearest": {name: tours(name) for name in ("berlin52", "eil51", "kroA100")},
    "unseen_optima": [optimum(unseen(k)) for k in range(24)],
}, indent=1))
