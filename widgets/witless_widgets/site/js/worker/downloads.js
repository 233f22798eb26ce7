// The worker's downloads: those that a page cannot start without, and files that wait until Python reads them.

export async function download(url) {
  return new Uint8Array(await (await fetch(url)).arrayBuffer());
}

// Python cannot wait for a promise in the middle of an import. A worker may wait for this.
export function downloadNow(url) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", url, false);
  request.send();
  if (request.status !== 200) throw new Error(request.statusText);
  return new Uint8Array(request.response);
}

// Puts a file of `size` bytes at `path`. `read()` gives its bytes, when Python first reads it.
export function addFile({ FS, PATH, ERRNO_CODES }, path, size, read) {
  let bytes, file;
  // Making a folder is slow even when it exists, and most files share theirs.
  try {
    file = FS.create(path);
  } catch {
    FS.mkdirTree(PATH.dirname(path));
    file = FS.create(path);
  }
  Object.defineProperty(Object.assign(file, { usedBytes: size }), "contents", {
    set: (written) => (bytes = written),
    get() {
      try {
        return (bytes ??= read());
      } catch {
        throw new FS.ErrnoError(ERRNO_CODES.ENETUNREACH);
      }
    },
  });
}
