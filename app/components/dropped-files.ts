/** Stands in for what a drop names but the browser cannot read, so that it is listed as not read. */
export class UnreadFile extends File {
  constructor(
    name: string,
    readonly why = "The browser could not read this. It may have been moved, or be closed to you.",
  ) {
    super([], name);
  }
}

/** The files of a drop, and all that lie in its folders, named by their paths. Call it while the drop is handled. */
export async function filesOf({ items }: DataTransfer): Promise<File[]> {
  const dropped = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry, true) : [item.getAsFile() ?? []].flat();
  });
  return (await Promise.all(dropped)).flat();
}

async function filesIn(entry: FileSystemEntry, isOutermost = false): Promise<File[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      return [new File([file], path, { type: file.type })];
    }
    const entries = await entriesOf(entry as FileSystemDirectoryEntry);
    entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    const files = (await Promise.all(entries.map((each) => filesIn(each)))).flat();
    return files.length === 0 && isOutermost ? [new UnreadFile(path, "The folder holds no file.")] : files;
  } catch {
    return [new UnreadFile(path)];
  }
}

/** A browser hands them over a hundred at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}
