// Output sends on what a cell writes at once, so that it shows while the cell computes.
// A flood of small writes is gathered into fewer messages, or Stop would wait behind them.
class Output {
  static #burst = 1000; // messages, after which there is one a millisecond
  #allowance = Output.#burst;
  #last = performance.now();
  #held = [];

  write(bytes) {
    this.#held.push(bytes);
    this.flushIfAllowed();
  }

  flushIfAllowed() {
    if (this.#held.length === 0) return;
    const now = performance.now();
    this.#allowance = Math.min(Output.#burst, this.#allowance + now - this.#last);
    this.#last = now;
    if (this.#allowance >= 1) {
      this.#allowance--;
      this.flush();
    }
  }

  flush() {
    if (this.#held.length === 0) return;
    const output = this.#held.length === 1 ? this.#held[0] : concatenate(this.#held);
    this.#held = [];
    postMessage({ output }, [output.buffer]);
  }
}
