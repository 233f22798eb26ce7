// Witless's own Python, which comes as one zip for each package. Every file is listed in Python's file system
// at once, and a zip is downloaded when one of its files is first read, unless the page asked for it before.

import { unzipSync } from "fflate";
import { addFile, download, downloadNow } from "./downloads.js";

export const CODE_FOLDER = "/code";

export class Code {
  #folder;
  #unpacked = new Map();
  #listing;

  constructor(folder) {
    this.#folder = folder;
    this.#listing = fetch(`${folder}code.json`).then((response) => response.json());
  }

  #unpack(name, zip) {
    try {
      this.#unpacked.set(name, unzipSync(zip));
    } catch {
      throw new Error(`${name}.zip is damaged`);
    }
  }

  prefetch(names) {
    return Promise.all(names.map(async (name) => this.#unpack(name, await download(`${this.#folder}${name}.zip`))));
  }

  #read(name, path) {
    if (!this.#unpacked.has(name)) this.#unpack(name, downloadNow(`${this.#folder}${name}.zip`));
    return this.#unpacked.get(name)[path];
  }

  async mount(pyodide) {
    for (const [name, sizes] of Object.entries(await this.#listing)) {
      for (const [path, size] of Object.entries(sizes)) {
        addFile(pyodide, `${CODE_FOLDER}/${path}`, size, () => this.#read(name, path));
      }
    }
  }
}
