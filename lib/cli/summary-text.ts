import { defang, printable } from "../scan/inert-text";
import { OUTCOMES } from "../scan/row";
import type { Summary } from "../scan/tally";
import { counted, remarks } from "../scan/wording";

export function summaryText(summary: Summary): string {
  const { outcomes, clients, flaggedClients, kinds } = summary;
  const total = OUTCOMES.reduce((sum, outcome) => sum + outcomes[outcome], 0);
  const counts = OUTCOMES.map((outcome) => `${outcomes[outcome].toLocaleString("en")} ${outcome}`);
  const lines: string[] = [];

  for (const { key, count, commonest } of kinds) {
    lines.push("", `Flagged as ${key}: ${counted(count, "request")}, most often`);
    lines.push(...commonest.map(([target, times]) => `${figure(times)}  ${defang(target)}`));
  }
  if (clients.length > 0) {
    const width = Math.max(...clients.map(({ key }) => key.length));
    lines.push(
      "",
      `Flagged requests by client${flaggedClients > clients.length ? ` (the first ${clients.length} of ${flaggedClients})` : ""}`,
    );
    for (const { key, count, commonest } of clients) {
      lines.push(
        `${figure(count)}  ${key.padEnd(width)}  ${commonest.map(([kind, times]) => `${kind} ${times}`).join(", ")}`,
      );
    }
  }
  lines.push("", `${counted(total, "row")}: ${counts.join(", ")}.`, ...remarks(summary));
  return `${lines.map(printable).join("\n")}\n`;
}

function figure(count: number): string {
  return count.toLocaleString("en").padStart(9);
}
