// The worker's downloads: those that a page cannot start without, and files that wait until Python reads them.

export async function download(url) {
  return new Uint8Array(await (await fetch(url)).arrayBuffer());
}

// Python cannot wait for a promise in the middle of an import. A worker may wait for this.
function downloadNow(url) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", url, false);
  request.send();
  if (request.status !== 200) throw new Error(request.statusText);
  return new Uint8Array(request.response);
}

// Puts a file of `size` bytes at `path`. Without `bytes`, it is downloaded from `url` when first read.
// Whatever comes before the last `size` bytes is padding.
export function addFile({ FS, PATH, ERRNO_CODES }, path, { url, size, bytes }) {
  bytes &&= bytes.subarray(bytes.length - size);
  FS.mkdirTree(PATH.dirname(path));
  Object.defineProperty(Object.assign(FS.create(path), { usedBytes: size }), "contents", {
    set: (written) => (bytes = written),
    get() {
      try {
        return (bytes ??= downloadNow(url).subarray(-size || Infinity));
      } catch {
        throw new FS.ErrnoError(ERRNO_CODES.ENETUNREACH);
      }
    },
  });
}
