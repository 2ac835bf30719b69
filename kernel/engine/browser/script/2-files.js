// Files in memory, and the WASI calls that open them. The calls are described at
// https://github.com/WebAssembly/WASI/blob/wasi-0.1/preview1/docs.md.

const errno = { ok: 0, again: 6, badFile: 8, invalid: 28, noEntry: 44, noSystem: 52, readOnly: 69 };
const fileType = { character: 2, directory: 3, regular: 4 };

class MemoryFile {
  constructor(data = new Uint8Array(0)) {
    this.room = data;
    this.size = data.length;
  }

  get data() {
    return this.room.subarray(0, this.size);
  }

  write(bytes, at) {
    const end = at + bytes.length;
    if (end > this.room.length) {
      const room = new Uint8Array(Math.max(end, 2 * this.room.length));
      room.set(this.data);
      this.room = room;
    }
    this.room.set(bytes, at);
    this.size = Math.max(this.size, end);
  }
}

// untar yields the path and the bytes of each file in a USTAR archive that holds only files.
function* untar(bytes) {
  const block = 512;
  const field = (at, length) => new TextDecoder().decode(bytes.subarray(at, at + length)).split("\0")[0];
  for (let at = 0; bytes[at]; ) {
    const size = parseInt(field(at + 124, 12), 8);
    yield ["/" + field(at, 100), bytes.subarray(at + block, at + block + size)];
    at += block + Math.ceil(size / block) * block;
  }
}

// fileCalls serves files, a Map by path, which can only be read. New ones go in written, if there is such a Map.
// The program's input and output are the streams, by descriptor.
function fileCalls(memory, files, written, streams) {
  const root = 3, create = 1;
  const open = new Map();
  let lastDescriptor = root;
  const view = () => new DataView(memory.buffer);
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);
  const put32 = (at, n) => (view().setUint32(at >>> 0, n, true), errno.ok);
  const put64 = (at, n) => (view().setBigUint64(at >>> 0, BigInt(n), true), errno.ok);
  const pathAt = (at, length) => "/" + new TextDecoder().decode(bytes(at, length));
  const find = (path) => written?.get(path) ?? files.get(path);

  // Go passes one buffer at a time.
  const bufferAt = (vector) => bytes(view().getUint32(vector >>> 0, true), view().getUint32((vector >>> 0) + 4, true));
  const readAt = (file, into, at) => {
    const part = file.data.subarray(at, at + into.length);
    into.set(part);
    return part.length;
  };
  const putStatus = (at, file) => {
    bytes(at, 64).fill(0)[16] = fileType.regular;
    return put64(at + 32, file.size);
  };
  const onFile = (call) => (descriptor, ...rest) => (open.has(descriptor) ? call(open.get(descriptor), ...rest) : errno.badFile);

  const read = onFile((f, into, count) => {
    const n = readAt(f.file, into, f.at);
    f.at += n;
    return put32(count, n);
  });
  const write = onFile((f, from, count) => {
    if (!f.writable) return errno.readOnly;
    f.file.write(from, f.at);
    f.at += from.length;
    return put32(count, from.length);
  });

  return {
    fd_prestat_get: (descriptor, at) => (descriptor === root ? (put32(at, 0), put32(at + 4, 1)) : errno.badFile),
    fd_prestat_dir_name: (_, at) => ((bytes(at, 1)[0] = "/".charCodeAt(0)), errno.ok),
    fd_fdstat_get(descriptor, at) {
      bytes(at, 24).fill(0)[0] = descriptor < root ? fileType.character : descriptor === root ? fileType.directory : fileType.regular;
      return errno.ok;
    },
    path_open(_directory, _lookup, at, length, flags, _rights, _inherited, _mode, result) {
      const path = pathAt(at, length);
      if (flags & create) {
        if (!written) return errno.readOnly;
        written.set(path, new MemoryFile());
      }
      if (!find(path)) return errno.noEntry;
      open.set(++lastDescriptor, { file: find(path), at: 0, writable: written?.has(path) });
      return put32(result, lastDescriptor);
    },
    path_filestat_get(_directory, _lookup, at, length, result) {
      const file = find(pathAt(at, length));
      return file ? putStatus(result, file) : errno.noEntry;
    },
    fd_filestat_get: onFile((f, result) => putStatus(result, f.file)),
    fd_close: (descriptor) => (open.delete(descriptor) ? errno.ok : errno.badFile),
    fd_seek: onFile((f, offset, whence, result) => {
      const at = [0, f.at, f.file.size][whence] + Number(offset);
      return at >= 0 ? put64(result, (f.at = at)) : errno.invalid;
    }),
    fd_pread: onFile((f, vector, _, offset, count) => put32(count, readAt(f.file, bufferAt(vector), Number(offset)))),
    fd_read(descriptor, vector, _, count) {
      if (descriptor !== 0) return read(descriptor, bufferAt(vector), count);
      const n = streams[0](bufferAt(vector));
      return n > 0 ? put32(count, n) : errno.again;
    },
    fd_write(descriptor, vector, _, count) {
      const from = bufferAt(vector);
      if (descriptor !== 1 && descriptor !== 2) return write(descriptor, from, count);
      streams[descriptor](from.slice());
      return put32(count, from.length);
    },
  };
}
