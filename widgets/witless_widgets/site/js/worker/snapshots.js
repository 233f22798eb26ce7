// Keeps a copy of a started Python's memory, from which later pages start. Storage may be full or refused,
// which is never worth a failed start.

const ignore = () => undefined;

export class Snapshots {
  constructor(root, folders) {
    this.address = `${root}${folders.python}snapshot-${folders.pyodide.split("/").at(-2)}`;
    this.shelf = globalThis.caches?.open(`witless-snapshot:${root}`).catch(ignore);
  }

  async find() {
    const kept = await (await this.shelf)?.match(this.address).catch(ignore);
    return kept?.arrayBuffer().catch(ignore);
  }

  async discard() {
    await (await this.shelf)?.delete(this.address).catch(ignore);
  }

  async save(memory) {
    const shelf = await this.shelf;
    for (const key of (await shelf?.keys()) ?? []) if (key.url !== this.address) await shelf.delete(key);
    await shelf?.put(this.address, new Response(memory)).catch(ignore);
  }
}
