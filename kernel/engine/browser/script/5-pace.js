// timePlainLoops returns how many milliseconds a fixed amount of work takes here and now. It is work of the kind that cells do.
function timePlainLoops() {
  const n = 32, rounds = 1000;
  const [a, b, c] = [1, 1, 0].map((x) => new Float64Array(n * n).fill(x));
  const start = performance.now();
  for (let round = 0; round < rounds; round++) addProduct(c, a, b, n);
  return performance.now() - start;
}

function addProduct(c, a, b, n) {
  for (let i = 0; i < n; i++) {
    for (let k = 0; k < n; k++) {
      for (let j = 0; j < n; j++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
  }
}
