// Starts Python, from a memory snapshot when there is one, and passes the page's messages to it.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const post = (message) => postMessage(JSON.stringify(message));
const lastLine = (error) => String(error?.message ?? error).trim().split("\n").pop();
const fail = (error) => post({ type: "failed", cause: lastLine(error) });

// Pyodide logs a file that it cannot load and then waits for ever, so its loading is watched here.
const plainFetch = fetch;
globalThis.fetch = async (url, options) => {
  const response = await plainFetch(url, options).catch(() => null);
  if (response?.ok) return response;
  const error = new Error(`${String(url).split("/").pop()} could not be fetched`);
  fail(error);
  throw error;
};
const plainInstantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  // A plain file host may not know the type that streaming insists on.
  const typed = new Response((await source).body, { headers: { "Content-Type": "application/wasm" } });
  return plainInstantiate(typed, imports).catch((error) => {
    fail(error);
    throw error;
  });
};

const bytes = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());

class Snapshots {
  constructor(page) {
    this.key = `${page.root}_runtime/${page.build}/snapshot`;
    this.shelf = globalThis.caches?.open(`witless-snapshot:${page.root}`).catch(() => null);
  }

  async find() {
    return (await (await this.shelf)?.match(this.key))?.arrayBuffer();
  }

  async forget() {
    const shelf = await this.shelf;
    for (const key of (await shelf?.keys()) ?? []) await shelf.delete(key);
  }

  async save(memory) {
    await this.forget();
    await (await this.shelf)?.put(this.key, new Response(memory));
  }
}

async function boot(page, archive, snapshot) {
  const pyodide = await loadPyodide({
    indexURL: `${page.root}_runtime/${page.pyodide}/`,
    createPyodideModule,
    stderr: console.warn,
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  // Files are no part of a snapshot.
  pyodide.FS.writeFile("/witless.zip", await archive);
  return pyodide;
}

async function python(page, archive) {
  const snapshots = new Snapshots(page);
  const ignore = () => undefined;
  const snapshot = await snapshots.find().catch(ignore);
  const restored = snapshot && (await boot(page, archive, snapshot).catch(() => snapshots.forget().catch(ignore)));
  if (restored) return restored;
  const pyodide = await boot(page, archive);
  pyodide.runPython(`
import sys
sys.path.append("/witless.zip")
from witless_widgets.site.runtime.bridge import Bridge, warm
warm(${JSON.stringify(page.warm)})`);
  // Snapshots use Pyodide's private names, and storage may be full. Neither is worth a failed start.
  await (async () => snapshots.save(pyodide.makeMemorySnapshot()))().catch(ignore);
  return pyodide;
}

async function start(page) {
  const [own, book, ...libraries] = ["witless", "book", ...page.libraries].map((name) =>
    bytes(`${page.root}_runtime/${page.build}/${name}.zip`),
  );
  const pyodide = await python(page, own);
  pyodide.FS.mkdirTree(page.folder);
  pyodide.FS.chdir(page.folder);
  pyodide.FS.writeFile("/book.zip", await book);
  pyodide.runPython(`import zipfile; zipfile.ZipFile("/book.zip").extractall("/book")`);
  for (const library of libraries) pyodide.unpackArchive(await library, "zip", { extractDir: pyodide._api.sitePackages });
  return pyodide.globals.get("Bridge")(JSON.stringify(page), (text) => postMessage(text));
}

onmessage = ({ data: page }) => {
  const started = start(page);
  started.then(() => post({ type: "started" }), fail);
  onmessage = ({ data }) => started.then((bridge) => bridge.hear(data), () => {});
};
