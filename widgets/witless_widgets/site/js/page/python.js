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

export class Python {
  #worker;
  #awaited = new Map();
  #tickets = 0;
  #prepared;
  #unheard = [];
  #hear = (message) => this.#unheard.push(message);

  constructor(page, mode) {
    this.started = new Promise((resolve, reject) => {
      if (location.protocol === "file:") throw new Error(FROM_A_FILE);
      if (!globalThis.WebAssembly) throw new Error("this browser has WebAssembly switched off");
      this.#worker = startWorker(page, mode);
      this.#worker.onerror = async ({ message }) => reject(new Error(message ?? (await globalThis.witlessCause(`${page.root}${page.folders.scripts}worker.js`))));
      this.#worker.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "started") resolve();
        else if (message.type === "failed") reject(new Error(message.cause));
        else if (message.type === "done") this.#awaited.get(message.ticket)(message.reply);
        else if (message.type === "snapshot checked") this.#prepared(message.wanted && extendSnapshot({ ...page, modules: message.modules }));
        else this.#hear(message);
      };
    });
    this.started.catch(() => this.stop());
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
    const ticket = ++this.#tickets;
    const answer = new Promise((resolve) => this.#awaited.set(ticket, resolve));
    this.#worker?.postMessage(JSON.stringify({ ...message, ticket }));
    await this.started;
    return answer.finally(() => this.#awaited.delete(ticket));
  }
}
