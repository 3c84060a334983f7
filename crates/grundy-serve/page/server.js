// Asking the server. Each part of the page has a line of its own, and a new question on a line abandons
// the last, which makes the server stop working on it.

/** @typedef {{ text: string, help: string, line?: number | null }} Failure */
/** @typedef {{ answer?: any, error?: Failure }} Reply */

/** Questions that follow each other closely come from typing or dragging, and wait for a pause. */
const PAUSE = 200;

/** @type {Set<Line>} */
const lines = new Set();

export class Line {
  #question = "";
  #asked = -Infinity;
  #controller = new AbortController();
  /** @type {Promise<Reply> | null} */
  #reply = null;
  #isWaiting = false;

  /** @param {HTMLElement} [busy] An element to dim while an answer is awaited. */
  constructor(busy) {
    this.busy = busy;
    lines.add(this);
  }

  /**
   * The same question gets the same reply, without the server. An abandoned one never settles.
   * @param {string} route @param {object} body @returns {Promise<Reply>}
   */
  ask(route, body) {
    const question = JSON.stringify([route, body]);
    if (question !== this.#question || !this.#reply) {
      this.abandon();
      this.#question = question;
      this.#reply = this.#send(route, body, this.#controller.signal);
    }
    return this.#reply;
  }

  abandon() {
    if (!this.#isWaiting) return;
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#reply = null;
    this.#wait(false);
  }

  /** @param {boolean} isWaiting */
  #wait(isWaiting) {
    this.#isWaiting = isWaiting;
    this.busy?.setAttribute("aria-busy", `${isWaiting}`);
  }

  /** @param {string} route @param {object} body @param {AbortSignal} signal @returns {Promise<Reply>} */
  async #send(route, body, signal) {
    const isHurried = performance.now() - this.#asked < PAUSE;
    this.#asked = performance.now();
    this.#wait(true);
    if (isHurried) await new Promise((resolve) => setTimeout(resolve, PAUSE / 2));
    /** @type {Reply} */
    let reply;
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(`/api/${route}`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
        signal,
      });
      const answer = await response.json();
      reply = answer.error ? answer : { answer };
    } catch {
      reply = {
        error: { text: "the server does not answer", help: "start `grundy serve` again, and reload" },
      };
    }
    if (signal.aborted) return new Promise(() => {});
    this.#wait(false);
    return reply;
  }
}

export function abandonAll() {
  for (const line of lines) line.abandon();
}
