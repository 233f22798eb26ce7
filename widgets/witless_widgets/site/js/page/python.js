// The page's line to Python. What is sent before Python is up waits in the worker, in order.

const FROM_A_FILE = "a page opened from a file cannot run it. Serve this folder, or run “witless read”";

function startWorker(page, mode) {
  const { root, folders, code = [] } = page;
  const worker = new Worker(`${root}${folders.scripts}worker.js`, { type: "module", name: JSON.stringify({ root, folders, code }) });
  worker.postMessage({ page, mode });
  return worker;
}

// Browsers drop a page from the Back cache if it goes on downloading there. So this worker ends when its page
// is left, and begins again on a return.
async function extendSnapshot(page) {
  const listeners = new AbortController();
  let worker;
  await new Promise((done) => {
    const start = () => (worker = Object.assign(startWorker(page, "snapshot"), { onmessage: done, onerror: done }));
    addEventListener("pagehide", () => worker.terminate(), { signal: listeners.signal });
    addEventListener("pageshow", ({ persisted }) => persisted && start(), { signal: listeners.signal });
    start();
  });
  listeners.abort();
  worker.terminate();
}

// The end of a Python that had started.
export class Crash extends Error {
  name = "Crash";
}

const sentence = (what, cause) => `Python ${what}: ${cause.replace(/\.$/, "")}.`;

export class Python {
  #worker;
  // By ticket, each message that Python has yet to answer: its `text`, and how to `resolve` or `reject` it.
  #awaited = new Map();
  #tickets = 0;
  #isUp = false;
  // In WebKit a start now and then fails at random. Until Python has answered or reported anything, another
  // can take over without repeating any of it.
  #mayRestart = true;
  #failure;
  #onStarted;
  #onFailed;
  #prepared;
  #unheard = [];
  #hear = (message) => this.#unheard.push(message);

  // `started` resolves once the page's cells have run. `failed` resolves to the error that ends this Python,
  // at its start or later. The error's message is a sentence for the reader.
  constructor(page, mode) {
    this.failed = new Promise((resolve) => (this.#onFailed = resolve));
    this.started = new Promise((resolve, reject) => {
      this.#onStarted = resolve;
      this.failed.then(reject);
    });
    // A start may fail before the caller awaits it, which must not count as an unhandled rejection.
    this.started.catch(() => {});
    this.#start(page, mode);
  }

  #start(page, mode) {
    try {
      if (location.protocol === "file:") throw new Error(FROM_A_FILE);
      if (!globalThis.WebAssembly) throw new Error("this browser has WebAssembly switched off");
      this.#worker = startWorker(page, mode);
    } catch (error) {
      return this.#fail(error.message);
    }
    for (const { text } of this.#awaited.values()) this.#worker.postMessage(text);
    if (this.#prepared) this.#worker.postMessage("live");
    // Once Python is up, an uncaught error does not end it, unless the worker reports a crash.
    this.#worker.onerror = async ({ message }) => this.#isUp || this.#fail(message ?? (await globalThis.witlessCause(`${page.root}${page.folders.scripts}worker.js`)));
    this.#worker.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "started") {
        this.#isUp = true;
        this.#onStarted();
      } else if (message.type === "failed" && this.#mayRestart) {
        this.#mayRestart = this.#isUp = false;
        // It may report the same failure twice.
        this.#worker.onmessage = null;
        this.stop();
        this.#start(page, mode);
      } else if (message.type === "failed") this.#fail(message.cause);
      else if (message.type === "snapshot checked") this.#prepared(message.wanted && extendSnapshot({ ...page, modules: message.modules }));
      else {
        this.#mayRestart = false;
        if (message.type === "done") this.#awaited.get(message.ticket).resolve(message.reply);
        else this.#hear(message);
      }
    };
  }

  #fail(cause) {
    this.stop();
    this.#failure ??= this.#isUp ? new Crash(sentence("has crashed", cause)) : new Error(sentence("could not start", cause));
    for (const { reject } of this.#awaited.values()) reject(this.#failure);
    this.#onFailed(this.#failure);
  }

  // Brings the snapshot up to date for later pages, and resolves when that work has ended.
  prepareLaterPages() {
    this.#worker.postMessage("live");
    return new Promise((resolve) => (this.#prepared = resolve));
  }

  stop() {
    this.#worker?.terminate();
  }

  // Hands over each message about a cell or an ordinary widget, beginning with those that came before.
  onNews(listener) {
    this.#hear = listener;
    this.#unheard.splice(0).forEach(listener);
  }

  // Resolves once Python has dealt with the message, to its reply.
  async send(message) {
    if (this.#failure) throw this.#failure;
    const ticket = ++this.#tickets;
    const text = JSON.stringify({ ...message, ticket });
    this.#worker.postMessage(text);
    return new Promise((resolve, reject) => this.#awaited.set(ticket, { text, resolve, reject })).finally(() => this.#awaited.delete(ticket));
  }
}
