"""Writes oracle_11.json: what PyTorch makes of chapter 11's operations and network, in float64.

usage: python oracle_11.py > oracle_11.json

Weights and inputs come from a formula that oracle_11_test.go has too. Pictures
are stored with a pixel's channels together, where PyTorch keeps channels apart.
"""
import gzip
import json
from pathlib import Path

import torch
from torch.nn import functional as F

torch.set_default_dtype(torch.float64)
DATA = Path(__file__).parents[2] / "kernel/engine/files/data"


def fixed(rows, cols, salt, size=1.0):
    q = torch.arange(rows * cols) + 1000 * salt
    return (((31 * q * q + 7919 * q + 13) % 10007 - 5003).double() / 5003 * size).reshape(rows, cols).requires_grad_()


def apart(x, height, width, channels):
    return x.reshape(-1, height, width, channels).permute(0, 3, 1, 2)


def together(x):
    return x.permute(0, 2, 3, 1)


def filters(w, size):
    return w.reshape(size, size, -1, w.shape[1]).permute(3, 2, 0, 1)


def flat(x):
    return x.detach().flatten().tolist()


def digest(x):
    """Three sums, each of which gives every element its own weight."""
    return flat(fixed(3, x.numel(), 9) @ x.flatten())


def convolution(stride, pad):
    x, w = fixed(2, 5 * 4 * 2, 1), fixed(3 * 3 * 2, 2, 2)
    z = together(F.conv2d(apart(x, 5, 4, 2), filters(w, 3), stride=stride, padding=pad)).flatten()
    z.backward(fixed(1, len(z), 3).flatten())
    return [flat(z), flat(x.grad), flat(w.grad)]


def pooling():
    x = fixed(2 * 4 * 6, 2, 4)
    z = together(F.max_pool2d(apart(x, 4, 6, 2), 2)).flatten()
    z.backward(fixed(1, len(z), 5).flatten())
    return [flat(z), flat(x.grad)]


def network():
    """The first 60 training digits: their loss and gradients, and then five steps of AdamW on them."""
    def read(name, header, count):
        return torch.tensor(list(gzip.open(DATA / name).read(header + count)[header:]))
    x = apart(read("train-images-idx3-ubyte.gz", 16, 60 * 784).double() / 255, 28, 28, 1)
    labels = read("train-labels-idx1-ubyte.gz", 8, 60)
    shapes = [(25, 16), (1, 16), (400, 32), (1, 32), (512, 128), (1, 128), (128, 10), (1, 10)]
    p = [fixed(rows, cols, k, 0.1) for k, (rows, cols) in enumerate(shapes)]

    def loss():
        h = x
        for w, b in (p[0:2], p[2:4]):
            h = F.max_pool2d(F.relu(F.conv2d(h, filters(w, 5), b[0])), 2)
        return F.cross_entropy(F.relu(together(h).flatten(1) @ p[4] + p[5]) @ p[6] + p[7], labels)

    result, adam = {"losses": []}, torch.optim.AdamW(p, weight_decay=0.5)
    for step in range(5):
        adam.param_groups[0]["lr"] = 0.003 * (1 - step / 5)
        adam.zero_grad()
        value = loss()
        value.backward()
        result["losses"].append(value.item())
        result.setdefault("gradients", [digest(w.grad) for w in p])
        adam.step()
    return result | {"weights": [digest(w) for w in p], "parameters": sum(w.numel() for w in p)}


values = {"convolution": convolution(1, 0), "strided": convolution(2, 1), "pooling": pooling()} | network()
print("{\n" + ",\n".join(f' "{name}": {json.dumps(v)}' for name, v in values.items()) + "\n}")
