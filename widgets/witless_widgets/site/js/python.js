// The page's line to Python. What is sent before Python is up waits in the worker, in order.

const FROM_A_FILE = "a page opened from a file cannot run it. Serve this folder, or run “witless read”";

export class Python {
  #worker;
  #awaited = new Map();
  #tickets = 0;
  #unheard = [];
  #hear = (message) => this.#unheard.push(message);

  constructor(page) {
    this.started = new Promise((resolve, reject) => {
      if (location.protocol === "file:") throw new Error(FROM_A_FILE);
      if (!globalThis.WebAssembly) throw new Error("this browser has WebAssembly switched off");
      this.#worker = new Worker(`${page.root}_runtime/${page.build}/worker.js`, { type: "module" });
      this.#worker.onerror = ({ message }) => reject(new Error(message ?? "worker.js could not be fetched"));
      this.#worker.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "started") resolve();
        else if (message.type === "failed") reject(new Error(message.cause));
        else if (message.type === "done") this.#awaited.get(message.ticket)(message.reply);
        else this.#hear(message);
      };
      this.#worker.postMessage({ ...page, state: null });
    });
    this.started.catch(() => this.#worker?.terminate());
  }

  // Hands over each message for an ordinary widget, beginning with those that came before.
  onComm(listener) {
    this.#hear = listener;
    this.#unheard.splice(0).forEach(listener);
  }

  // Resolves once Python has dealt with the message, to its reply.
  async send(message) {
    const ticket = ++this.#tickets;
    const answer = new Promise((resolve) => this.#awaited.set(ticket, resolve));
    this.#worker?.postMessage(JSON.stringify({ ...message, ticket }));
    await this.started;
    return answer.finally(() => this.#awaited.delete(ticket));
  }
}
