// What Go's package os asks of its host in a browser: the part of Node's fs that labbook uses, over a Disk.

import { failure, newFile, parentOf } from "./disk.js";

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

export function resolve(...pieces) {
  const parts = [];
  for (const part of pieces.join("/").split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

export function fileSystem(disk) {
  const descriptors = new Map();
  let last = 2;

  function fileAt(path) {
    if (disk.files.has(path)) return disk.files.get(path);
    throw failure(disk.folders.has(path) ? "EISDIR" : "ENOENT");
  }

  function folderAt(path) {
    if (!disk.folders.has(path)) throw failure(disk.files.has(path) ? "ENOTDIR" : "ENOENT");
  }

  async function loaded(path) {
    const file = fileAt(path);
    return file.data ? file : Object.assign(file, await file.load());
  }

  function children(path) {
    folderAt(path);
    return [...disk.folders, ...disk.files.keys()].filter((other) => other !== "/" && parentOf(other) === path).map((other) => other.slice(other.lastIndexOf("/") + 1));
  }

  // describe takes null for a folder.
  function describe(file) {
    const { ino = 0, size = 0, mtime = 0 } = file ?? {};
    return {
      dev: 1, ino, mode: file ? 0o100644 : 0o40755, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: 0,
      atimeMs: mtime, mtimeMs: mtime, ctimeMs: mtime, isDirectory: () => !file,
    };
  }

  async function openFile(path, flags) {
    const creates = flags & constants.O_CREAT;
    if (creates && flags & constants.O_EXCL && disk.files.has(path)) throw failure("EEXIST");
    if (disk.files.has(path) ? !(flags & constants.O_TRUNC) : !creates) return loaded(path);
    folderAt(parentOf(path));
    const file = newFile({ data: new Uint8Array() });
    disk.put(path, file);
    return file;
  }

  const stat = (path) => describe(disk.folders.has(path) ? null : fileAt(path));

  const byPath = {
    stat,
    lstat: stat,
    readdir: children,
    chmod() {},
    utimes() {},
    async open(path, flags) {
      const writes = Boolean(flags & (constants.O_WRONLY | constants.O_RDWR));
      if (flags & constants.O_DIRECTORY) folderAt(path);
      if (writes && disk.folders.has(path)) throw failure("EISDIR");
      const file = disk.folders.has(path) ? null : await openFile(path, flags);
      descriptors.set(++last, { path, file, writes, at: flags & constants.O_APPEND ? file.size : 0 });
      return last;
    },
    mkdir(path) {
      if (disk.folders.has(path) || disk.files.has(path)) throw failure("EEXIST");
      folderAt(parentOf(path));
      disk.folders.add(path);
    },
    rmdir(path) {
      if (children(path).length) throw failure("ENOTEMPTY");
      disk.folders.delete(path);
    },
    unlink(path) {
      fileAt(path);
      return disk.change([path], () => disk.files.delete(path));
    },
    async rename(from, target) {
      const [file, to] = [await loaded(from), resolve(target)];
      folderAt(parentOf(to));
      await disk.change([from, to], () => (disk.files.delete(from), disk.put(to, file)));
    },
    readlink() {
      throw failure("EINVAL");
    },
  };

  const byDescriptor = {
    fstat: ({ file }) => describe(file),
    fchmod() {},
    fsync() {}, // a file is stored when it is closed or renamed
    read(open, buffer, offset, length, position) {
      if (!open.file) throw failure("EISDIR");
      const at = position ?? open.at;
      const bytes = open.file.data.subarray(at, Math.min(at + length, open.file.size));
      buffer.set(bytes, offset);
      if (position === null) open.at += bytes.length;
      return bytes.length;
    },
    write(open, buffer, offset, length, position) {
      if (!open.writes) throw failure("EBADF");
      const { file } = open;
      const at = position ?? open.at;
      if (at + length > file.data.length) {
        const grown = new Uint8Array(Math.max(at + length, 2 * file.data.length));
        grown.set(file.data);
        file.data = grown;
      }
      file.data.set(buffer.subarray(offset, offset + length), at);
      Object.assign(file, { size: Math.max(file.size, at + length), mtime: Date.now() });
      if (position === null) open.at += length;
      return length;
    },
  };

  const calls = {
    lock: () => disk.lock(),
    unlock: () => disk.unlock(),
    async close(fd) {
      const { path, file, writes } = descriptors.get(fd);
      descriptors.delete(fd);
      if (writes && disk.files.get(path) === file) await disk.change([path], () => disk.put(path, file));
    },
  };
  for (const [name, call] of Object.entries(byPath)) calls[name] = (path, ...rest) => call(resolve(path), ...rest);
  for (const [name, call] of Object.entries(byDescriptor)) calls[name] = (fd, ...rest) => call(descriptors.get(fd), ...rest);

  // Go's own stand-in prints what is written to standard output and error, and refuses all else.
  const standIn = globalThis.fs;
  const fs = { ...standIn, constants };
  for (const [name, call] of Object.entries(calls)) {
    fs[name] = (...args) => {
      if (args[0] === 1 || args[0] === 2) return standIn[name](...args);
      const callback = args.pop();
      (async () => call(...args))().then((result) => callback(null, result), (error) => callback(typeof error.code === "string" ? error : failure("EIO", String(error))));
    };
  }
  return fs;
}
