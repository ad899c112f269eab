import { closeSync, type Dirent, fstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { SKIPPED } from "../../core/document";
import { InputError } from "../../core/input/target";
import { notRead } from "../../readers/entry";
import type { InputFile } from "../../readers/read-file";
import { contentAt, failed, isOwnOutput, openAtOnce } from "./files";
import { isMaildir, isOfMaildir, type Mail, Maildir } from "./maildir";
import { stopped } from "./stop";

/** A path is held with a character for each byte, since a name need not be UTF-8. */
const onDisk = (path: string): Buffer => Buffer.from(path, "latin1");
const shown = (path: string): string => onDisk(path).toString();
const realPathOf = (path: string): string => realpathSync.native(onDisk(path), "latin1");
const asFolder = (path: string): string => (path.endsWith(sep) ? path : path + sep);

/** Every file below a folder, in the order of their names' bytes. What cannot be read is a file too, and says why. */
export async function* filesBelow(folder: string, stop: AbortSignal): AsyncGenerator<InputFile> {
  const root = asFolder(Buffer.from(folder).toString("latin1"));
  let isEmpty = true;
  for (const file of new Walk(root, stop).filesIn(root)) {
    if (stop.aborted) return yield failed(folder, stopped());
    isEmpty = false;
    yield file;
    // Small files are read without a wait, and the workers' answers and a Ctrl-C must get their turn.
    await setImmediate();
  }
  if (isEmpty) yield failed(folder, new InputError("no-url-found", "The folder holds no file."));
}

class Walk {
  constructor(
    private readonly root: string,
    private readonly stop: AbortSignal,
  ) {}

  *filesIn(folder: string): Generator<InputFile> {
    try {
      let entries = entriesIn(folder);
      if (isMaildir(entries)) {
        yield* this.mailsIn(folder);
        entries = entries.filter((entry) => !isOfMaildir(entry));
      }
      for (const entry of entries) yield* this.filesAt(folder + entry.name, entry);
    } catch (error) {
      yield failed(shown(folder), error);
    }
  }

  private *mailsIn(folder: string): Generator<InputFile> {
    const maildir = new Maildir((name) => entriesIn(asFolder(folder + name)));
    const pathOf = (mail: Mail): string => folder + mail.folder + sep + mail.entry.name;
    const open = (mail: Mail): InputFile[] => {
      try {
        return this.open(pathOf(mail), "message/rfc822");
      } catch (error) {
        const moved = (error as NodeJS.ErrnoException).code === "ENOENT" && maildir.findAgain(mail);
        return moved ? open(moved) : [failed(shown(pathOf(mail)), error)];
      }
    };
    for (const mail of maildir.mails())
      yield* mail.entry.isFile() ? open(mail) : this.filesAt(pathOf(mail), mail.entry);
  }

  /** A link to a folder is never followed, so there is no loop, and no way out into the rest of the machine. */
  private *filesAt(path: string, entry: Dirent): Generator<InputFile> {
    try {
      const target = entry.isSymbolicLink() ? statSync(onDisk(path)) : entry;
      if (entry.isDirectory()) return yield* this.filesIn(asFolder(path));
      if (target.isFile()) return yield* this.open(path);
      if (!target.isDirectory()) throw new InputError(SKIPPED, "A pipe, a socket or a device is read only if named.");
      throw asFolder(realPathOf(path)).startsWith(asFolder(realPathOf(this.root)))
        ? new InputError(SKIPPED, "This is a link to a folder that is read under its own name.")
        : new InputError("unreadable-file", "This is a link to a folder elsewhere. Name it to have it read.");
    } catch (error) {
      yield failed(shown(path), error);
    }
  }

  private open(path: string, type?: string): InputFile[] {
    const [name, fd] = [shown(path), openAtOnce(onDisk(path))];
    const stats = fstatSync(fd);
    if (isOwnOutput(stats)) return (closeSync(fd), []);
    const ifEmpty = [notRead({ file: name }, SKIPPED, "No link was found in this file.")];
    return [{ name, type, bytes: contentAt(fd, stats, this.stop), ifEmpty }];
  }
}

function entriesIn(folder: string): Dirent[] {
  const entries = readdirSync(onDisk(folder), { withFileTypes: true, encoding: "latin1" });
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}
