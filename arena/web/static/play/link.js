// Talking to the table, and trying again for as long as the connection is down.

const RETRY_MS = 1500;
const POLL_MS = 150;

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class Link {
  #serial = -1;
  #watching = false;

  /** `onState` gets each new state, and `onTrouble` whether the server is out of reach. */
  constructor(url, onState, onTrouble) {
    Object.assign(this, { url, onState, onTrouble });
  }

  /** Follow the table until it is the person's turn, or there is no more to come. */
  async watch() {
    if (this.#watching) return;
    this.#watching = true;
    do await this.#call(`state?after=${this.#serial}`);
    while (!this.#isSettled() && !(await pause(POLL_MS)));
    this.#watching = false;
  }

  /** `choice` is the number of a legal action, or null for a hint. Sending it twice does no harm. */
  async answer(move, choice) {
    await this.#call("move", { method: "POST", body: JSON.stringify({ move, choice }) });
    if (!this.#isSettled()) await this.watch();
  }

  #isSettled() {
    return Boolean(this.state?.question || this.state?.over || this.state?.closed);
  }

  async #call(path, options) {
    const state = await this.#fetch(path, options);
    if (!state || state.serial <= this.#serial) return;
    [this.#serial, this.state] = [state.serial, state];
    this.onState(state);
  }

  async #fetch(path, options) {
    for (;;) {
      try {
        const signal = AbortSignal.timeout(15_000);
        const response = await fetch(`${this.url}/${path}`, { ...options, signal });
        if (response.status >= 500) throw new Error(response.statusText);
        const gone = { serial: Infinity, closed: "This table is gone, as after a restart of the site." };
        const state = response.status === 204 ? null : response.ok ? await response.json() : gone;
        this.onTrouble(false);
        return state;
      } catch {
        this.onTrouble(true);
        await pause(RETRY_MS);
      }
    }
  }
}
