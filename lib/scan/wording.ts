import type { Summary } from "./tally";

const PASSED_NAMES = { text: "without a URL", heading: "of headings", comment: "of comments", blank: "blank" };

/** `1,200 rows`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What a summary says besides its counts by verdict, a sentence each. */
export function remarks({ passed, misleadingLinks, unreadFiles }: Summary): string[] {
  const lines = Object.entries(PASSED_NAMES)
    .map(([why, name]) => ({ count: passed[why as keyof typeof passed], name }))
    .filter(({ count }) => count > 0)
    .map(({ count, name }) => (name === "blank" ? counted(count, "blank line") : `${counted(count, "line")} ${name}`));
  return [
    misleadingLinks > 0 && `${counted(misleadingLinks, "link")} with a text that names another site.`,
    unreadFiles > 0 && `${counted(unreadFiles, "file")} could not be read in full.`,
    lines.length > 0 && `Not listed: ${lines.join(", ")}.`,
  ].filter((remark) => remark !== false);
}
