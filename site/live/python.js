// The page's one Python, started when first wanted.

export class Python {
  #worker = null;
  #waiting = new Map();
  #count = 0;

  constructor(folder) {
    this.folder = folder;
  }

  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker.js", this.folder), { type: "module" });
    this.#worker.onmessage = ({ data: { id, result, failure } }) => {
      if (failure) return this.#abandon(id, new Error(failure));
      this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
    this.#worker.onerror = () => {
      const [oldest] = this.#waiting.keys();
      this.#abandon(oldest, new Error("Its script could not be loaded."));
    };
  }

  /** Resolve to Python's answer. Aborting `signal` stops the work, however stuck it is. */
  ask(request, signal) {
    const id = ++this.#count;
    signal?.addEventListener("abort", () => this.#abandon(id, signal.reason));
    this.start();
    this.#worker.postMessage({ id, request });
    return new Promise((resolve, reject) => this.#waiting.set(id, { request, resolve, reject }));
  }

  // Interrupting needs headers that GitHub Pages cannot send. So the worker is ended, and a new
  // one is given whatever else was waiting.
  #abandon(id, reason) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting.get(id)?.reject(reason);
    this.#waiting.delete(id);
    for (const [id, { request }] of this.#waiting) {
      this.start();
      this.#worker.postMessage({ id, request });
    }
  }
}

export const explain = (error) =>
  `Python could not be loaded, or has crashed. Check your connection, and try again.\n${error.message}`;
