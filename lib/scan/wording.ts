import type { Summary } from "./tally";

const PASSED_NAMES = { text: "without a URL", heading: "of headings", comment: "of comments", blank: "blank" };

/** `1,200 rows`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What a summary says besides its counts by verdict, a sentence each. */
export function remarks(summary: Summary): string[] {
  const { passed, misleadingLinks, unreadFiles, unreadParts, messages, flaggedMessages } = summary;
  const lines = Object.entries(PASSED_NAMES)
    .map(([why, name]) => ({ count: passed[why as keyof typeof passed], name }))
    .filter(({ count }) => count > 0)
    .map(({ count, name }) => (name === "blank" ? counted(count, "blank line") : `${counted(count, "line")} ${name}`));
  return [
    messages > 0 &&
      `${counted(messages, "message")}, of which ${flaggedMessages.toLocaleString("en")} flagged as a whole.`,
    misleadingLinks > 0 && `${counted(misleadingLinks, "link")} with a text that names another site.`,
    unreadFiles > unreadParts && `${counted(unreadFiles - unreadParts, "file")} could not be read in full.`,
    unreadParts > 0 &&
      `${counted(unreadParts, "attachment")} or other ${unreadParts === 1 ? "part" : "parts"} could not be read.`,
    lines.length > 0 && `Not listed: ${lines.join(", ")}.`,
  ].filter((remark) => remark !== false);
}
