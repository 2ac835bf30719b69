"""Chapter 11's one-epoch in PyTorch. Prints the fastest run's seconds, and its test accuracy.

usage: peer_torch.py DATA_FOLDER float64|float32 RUNS
"""
import gzip
import json
import sys
import time
from pathlib import Path

import torch
from torch import nn

folder, dtype, runs = Path(sys.argv[1]), getattr(torch, sys.argv[2]), int(sys.argv[3])
torch.set_default_dtype(dtype)


def load(part):
    def values(name, header):
        return torch.frombuffer(bytearray(gzip.decompress((folder / name).read_bytes())), dtype=torch.uint8, offset=header)
    pictures = values(f"{part}-images-idx3-ubyte.gz", 16).reshape(-1, 1, 28, 28)
    return pictures.to(dtype) / 255, values(f"{part}-labels-idx1-ubyte.gz", 8).long()


def epoch(seed):
    torch.manual_seed(seed)
    net = nn.Sequential(nn.Conv2d(1, 16, 5), nn.MaxPool2d(2), nn.ReLU(), nn.Conv2d(16, 32, 5), nn.MaxPool2d(2), nn.ReLU(),
                        nn.Flatten(), nn.Linear(512, 128), nn.ReLU(), nn.Linear(128, 10))
    if dtype == torch.float32:  # the layout that its fast convolutions want
        net = net.to(memory_format=torch.channels_last)
    adam = torch.optim.Adam(net.parameters(), fused=True)
    start = time.perf_counter()
    for step, rows in enumerate(torch.randperm(60000).split(100)):
        adam.param_groups[0]["lr"] = 0.003 * (1 - step / 600)
        adam.zero_grad()
        nn.functional.cross_entropy(net(x[rows]), y[rows]).backward()
        adam.step()
    seconds = time.perf_counter() - start
    with torch.no_grad():
        right = sum((net(a).argmax(1) == b).sum().item() for a, b in zip(test_x.split(500), test_y.split(500)))
    return seconds, right / 10000


(x, y), (test_x, test_y) = load("train"), load("t10k")
seconds, accuracy = min(epoch(seed) for seed in range(runs))
print(json.dumps({"seconds": seconds, "accuracy": accuracy, "version": torch.__version__}))
