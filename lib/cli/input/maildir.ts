import type { Dirent } from "node:fs";

/** `tmp` holds deliveries that are not finished, which no reader of a Maildir may look at. */
const MAIL_FOLDERS = ["new", "cur", "tmp"];
/** What Dovecot, Courier, mbsync, OfflineIMAP and mutt keep beside the mail. */
const BOOKKEEPING =
  /^(?:dovecot[.-].*|courier(?:imap|pop3)\w+|maildirfolder|maildirsize|subscriptions|\.(?:uidvalidity|mbsyncstate|isyncuidmap|mutt_?cache).*)$/;

export interface Mail {
  folder: string;
  entry: Dirent;
}

/** A backup may have left out `tmp`, being empty. */
export function isMaildir(entries: Dirent[]): boolean {
  return ["new", "cur"].every((name) => entries.some((entry) => entry.name === name && entry.isDirectory()));
}

/** Anything else beside them, such as `.Junk`, is read as in any folder. */
export function isOfMaildir({ name }: Dirent): boolean {
  return MAIL_FOLDERS.includes(name) || BOOKKEEPING.test(name);
}

/** The mails of one Maildir. A mail program renames each when it is seen or flagged, and keeps the start of its name. */
export class Maildir {
  private latest = new Map<string, Mail>();

  constructor(private readonly list: (folder: string) => Dirent[]) {}

  /** In the order of their names, which start with the time of delivery. */
  mails(): Mail[] {
    // A mail moves from new to cur, so in this order it may be listed twice, but is never missed.
    const [unseen, seen, stillUnseen] = ["new", "cur", "new"].map((folder) => this.mailsIn(folder));
    const [inCur, inNew] = [seen, stillUnseen].map((mails) => new Set(mails.map(uniqueNameOf)));
    const hasMoved = (mail: Mail): boolean => inCur.has(uniqueNameOf(mail)) && !inNew.has(uniqueNameOf(mail));
    return [...unseen.filter((mail) => !hasMoved(mail)), ...seen].sort((a, b) =>
      uniqueNameOf(a) < uniqueNameOf(b) ? -1 : 1,
    );
  }

  /** Where a mail that is gone now is. One listing serves all that were renamed before it. */
  findAgain(mail: Mail): Mail | undefined {
    const elsewhere = (): Mail | undefined => {
      const known = this.latest.get(uniqueNameOf(mail));
      return known?.folder === mail.folder && known.entry.name === mail.entry.name ? undefined : known;
    };
    if (!elsewhere()) this.latest = new Map(this.mails().map((each) => [uniqueNameOf(each), each]));
    return elsewhere();
  }

  private mailsIn(folder: string): Mail[] {
    return this.list(folder).map((entry) => ({ folder, entry }));
  }
}

/** Where a colon is not allowed, a `;` or a `!` stands before the flags. */
function uniqueNameOf({ entry }: Mail): string {
  return entry.name.replace(/[:;!]2,.*/, "");
}
