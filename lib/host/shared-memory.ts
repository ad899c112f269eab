import { open } from "node:fs/promises";

/** A copy that is sent to other threads without being copied again. */
export function inSharedMemory({ buffer, byteOffset, byteLength }: ArrayBufferView): SharedArrayBuffer {
  const shared = new SharedArrayBuffer(byteLength);
  new Uint8Array(shared).set(new Uint8Array(buffer, byteOffset, byteLength));
  return shared;
}

/** A file that shrinks meanwhile ends in zeros. */
export async function readIntoSharedMemory(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const bytes = new Uint8Array(new SharedArrayBuffer((await file.stat()).size));
    for (let filled = 0, count = 1; count > 0 && filled < bytes.length; filled += count) {
      count = (await file.read(bytes.subarray(filled))).bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}
