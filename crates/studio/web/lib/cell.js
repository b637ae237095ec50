// Values that can be watched. A watcher lives until its AbortSignal fires.

/** @template T */
export class Cell {
  #value;
  #changes = new EventTarget();

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * Calls `listener` after each change.
   * @param {(value: T) => void} listener
   * @param {AbortSignal} [signal]
   */
  onChange(listener, signal) {
    this.#changes.addEventListener("change", () => listener(this.#value), { signal });
  }

  /**
   * Calls `listener` now, and after each change.
   * @param {(value: T) => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal) {
    this.onChange(listener, signal);
    listener(this.#value);
  }
}

/**
 * Runs `work` now and whenever any of the cells changes, once for changes that come together.
 * Its signal fires when the next run starts, so a slow answer never overwrites a newer one.
 * @param {Cell<any>[]} cells
 * @param {(signal: AbortSignal) => unknown} work
 * @param {AbortSignal} [lifetime]
 */
export function effect(cells, work, lifetime) {
  let current = new AbortController();
  const schedule = () => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    queueMicrotask(async () => {
      try {
        if (!signal.aborted) await work(signal);
      } catch (error) {
        if (!signal.aborted) reportError(error);
      }
    });
  };
  if (lifetime?.aborted) return;
  lifetime?.addEventListener("abort", () => current.abort());
  for (const cell of cells) cell.onChange(schedule, lifetime);
  schedule();
}
