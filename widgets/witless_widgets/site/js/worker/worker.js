// Starts Python, from a memory snapshot when there is one, and passes the page's messages to it.
// Its `mode` is `page`, `text` or `editor`, which runtime/bridge.py carries out, or `snapshot`.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { Code, CODE_FOLDER } from "./code.js";
import { addFile, download, downloadNow } from "./downloads.js";
import { Snapshots } from "./snapshots.js";

// A busy page is slow to deliver its first message, so the worker's name says where Python is.
const { root, folders, code: packages } = JSON.parse(self.name);
// A page that imports this many modules more than its snapshot holds has a new snapshot made.
const WORTH_PRELOADING = 8;
const snapshots = new Snapshots(root, folders);

const post = (message) => postMessage(JSON.stringify(message));
const lastLine = (error) => String(error?.message ?? error).trim().split("\n").pop();
// After a crash, unlike an exception, Python can run nothing more. Pyodide marks the crashes that it notices.
const isCrash = (error) => error instanceof WebAssembly.RuntimeError || error?.pyodide_fatal_error;
let isUp = false;

// Tells the page that this Python is of no more use. One that is up survives any error but a crash.
async function fail(error) {
  if (isUp && !isCrash(error)) return;
  // The snapshot may be the cause, unless it was a download that failed.
  if (isCrash(error) || error?.name === "PythonError") await snapshots.discard();
  post({ type: "failed", cause: lastLine(error) });
}

// A crash while Python answers a message or runs a task reaches no `catch` of ours.
for (const [type, field] of [["error", "error"], ["unhandledrejection", "reason"]]) {
  addEventListener(type, (event) => {
    if (!isCrash(event[field])) return;
    event.preventDefault();
    fail(event[field]);
  });
}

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

// Pyodide asks for room for a snapshot, but its WebAssembly starts with the same memory whatever is asked.
async function moduleWithRoom(settings) {
  const module = await createPyodideModule(settings);
  if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
  return module;
}

const code = new Code(root + folders.python);
const fetched = code.prefetch(["start", ...packages]);
fetched.catch(fail);

async function boot(memory) {
  const pyodide = await loadPyodide({
    indexURL: root + folders.pyodide,
    stdLibURL: `${root}${folders.python}stdlib.zip`,
    lockFileContents: { info, packages: {} },
    createPyodideModule: moduleWithRoom,
    stdout: console.log,
    stderr: console.warn,
    _makeSnapshot: true,
    _loadSnapshot: memory,
  });
  // Files are no part of a snapshot.
  await Promise.all([code.mount(pyodide), fetched]);
  return pyodide;
}

// A Python that has run nothing of any page's, and the snapshot that it came from, if any.
async function freshPython() {
  const snapshot = await snapshots.find();
  const unusable = (error) => console.error(`Python starts afresh, since its snapshot is unusable: ${lastLine(error)}`);
  const restored = snapshot && (await boot(snapshot).catch(unusable));
  if (restored) return { pyodide: restored, snapshot };
  const pyodide = await boot();
  pyodide.runPython(`
import sys
sys.path.append("${CODE_FOLDER}")
from witless_widgets.site.runtime.bridge import connect, own_modules, preload
preload([])`);
  return { pyodide };
}

// Snapshots use Pyodide's private names. Without one, a later page merely starts as the first did.
function memoryOf(pyodide) {
  try {
    return pyodide.makeMemorySnapshot();
  } catch {
    return null;
  }
}

// The book's files and libraries. Those that this page is known to read come while Python starts.
async function listFiles(page) {
  const { files, archives } = await (await fetch(`${root}${folders.index}files.json`)).json();
  const wanted = new Set(page.imports.flatMap((module) => archives[module] ?? []));
  // Libraries lean on far more of the standard library than our widgets do, except for icepool.
  if (page.imports.some((module) => archives[module] && module !== "icepool")) wanted.add("/archives/stdlib-rest.zip");
  const list = Object.entries(files).map(async ([path, { address, size, early }]) => {
    const url = root + address;
    const bytes = early || wanted.has(path) ? await download(url).catch(() => undefined) : undefined;
    // Whatever comes before the last `size` bytes is padding.
    return [path, size, () => (bytes ?? downloadNow(url)).subarray(-size || Infinity)];
  });
  return { files: await Promise.all(list), archives };
}

const python = freshPython();
python.catch(fail);

async function serve(page, mode) {
  const [{ pyodide, snapshot }, { files, archives }] = await Promise.all([python, listFiles(page)]);
  // Copying the memory is quick. Storing it is not, and waits until the page is live.
  let memory = snapshot ? null : memoryOf(pyodide);
  for (const file of files) addFile(pyodide, ...file);
  pyodide.FS.mkdirTree(page.folder);
  pyodide.FS.chdir(page.folder);
  const imported = () => JSON.parse(pyodide.runPython("own_modules()"));
  const before = imported().length;
  const bridge = pyodide.globals.get("connect")(mode, JSON.stringify({ ...page, archives }), (text) => postMessage(text));
  await bridge.start();
  isUp = true;
  post({ type: "started" });
  return async (message) => {
    if (message !== "live") return bridge.hear(message);
    if (memory) await snapshots.save(memory);
    const modules = imported();
    const wanted = Boolean(memory || (snapshot && modules.length - before >= WORTH_PRELOADING));
    post({ type: "snapshot checked", wanted, modules });
    memory = null;
  };
}

// A second worker does this, which leaves the first free to answer the reader.
async function extendSnapshot({ modules }) {
  const { pyodide } = await python;
  pyodide.runPython(`preload(${JSON.stringify(modules)})`);
  const memory = memoryOf(pyodide);
  if (memory) await snapshots.save(memory);
}

onmessage = ({ data: { page, mode } }) => {
  if (mode === "snapshot") return extendSnapshot(page).then(() => post({ type: "saved" }), fail);
  const started = serve(page, mode);
  started.catch(fail);
  onmessage = ({ data }) => started.then((hear) => hear(data), () => {});
};
