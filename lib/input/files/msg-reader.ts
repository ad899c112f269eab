import exported from "@kenjiuno/msgreader/lib/MsgReader.js";

/** The package is CommonJS, and bundlers and Node disagree on what its default export is. */
const MsgReader = (exported as unknown as { default?: typeof exported }).default ?? exported;
/** A sound file takes one step for a sector of 64 bytes or more, and three for a folder entry of 128. */
const BYTES_PER_STEP = 16;

/**
 * The library follows a file's chains of sectors and its tree of folders without looking for a loop, so a damaged
 * file would fill the memory. It has no hook for that, so its steps are counted inside it, and its version is pinned.
 */
export function openMsg(content: Buffer): exported {
  const reader = new MsgReader(new Uint8Array(content).buffer);
  const file = reader["reader"];
  const nextSector = file.getNextBlockInner.bind(file);
  const walkFolders = file.createPropertyHierarchy.bind(file);
  let stepsLeft = content.length / BYTES_PER_STEP;

  function step<T>(result: T): T {
    if (--stepsLeft < 0) throw new Error("it is damaged");
    return result;
  }
  file.getNextBlockInner = (...at: unknown[]) => step(nextSector(...at));
  file.createPropertyHierarchy = (entries: object, folder: unknown) => {
    // The library calls itself for each subfolder, by then with the entries that count their own reads.
    file.createPropertyHierarchy = walkFolders;
    walkFolders(new Proxy(entries, { get: (all, index) => step(Reflect.get(all, index)) }), folder);
  };
  return reader;
}
