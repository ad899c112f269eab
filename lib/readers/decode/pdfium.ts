import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";

/** PDFium's functions in C, by the names of its own headers. */
export let pdfium: WrappedPdfiumModule;

export async function loadPdfium(): Promise<void> {
  if (pdfium) return;
  const { init } = await import("@embedpdf/pdfium");
  const program = await readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
  pdfium = await init({ wasmBinary: new Uint8Array(program).buffer });
  pdfium.PDFiumExt_Init();
}

/** A view of PDFium's memory, which the next call to it may move. */
export function memoryAt(pointer: number, length: number): Buffer {
  return Buffer.from(pdfium.pdfium.HEAPU8.buffer, pointer >>> 0, length);
}

/** What a function writes to a buffer of so many bytes. */
export function written(length: number, write: (pointer: number) => unknown): Buffer {
  const pointer = pdfium.pdfium.wasmExports.malloc(length);
  memoryAt(pointer, length).fill(0);
  write(pointer);
  const bytes = Buffer.from(memoryAt(pointer, length));
  pdfium.pdfium.wasmExports.free(pointer);
  return bytes;
}

/** For the functions that give a string's length when they are called without a buffer. */
export function stringOf(get: (pointer: number, length: number) => number, encoding: BufferEncoding): string {
  const length = get(0, 0);
  return written(length, (pointer) => get(pointer, length))
    .toString(encoding)
    .replace(/\0$/, "");
}

/** For the lists that have a function to count them and one to get an item. */
export function* itemsOf(count: number, get: (index: number) => number): Generator<number> {
  for (let index = 0; index < count; index++) {
    const item = get(index);
    if (item) yield item;
  }
}
