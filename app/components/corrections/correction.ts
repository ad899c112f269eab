import Papa from "papaparse";

/** One row of training data, in the columns that `npm run train` reads. */
export interface Correction {
  url: string;
  label: 0 | 1;
  /** Tells which detector should learn a threat. */
  kind: "benign" | "phishing" | "attack";
  method: string;
  body: string;
  date: string;
}

export type Subject = Pick<Correction, "url" | "method" | "body">;

export function isAbout(correction: Correction, { url, method, body }: Subject): boolean {
  return correction.url === url && correction.method === method && correction.body === body;
}

/** A spreadsheet would run this as a formula. The usual guard, a quote, would look like SQL injection to the model. */
function inert(text: string): string {
  return text.replace(/^[=+\-@\t\r]/, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function toCsv(corrections: Correction[]): string {
  const rows = corrections.map((row) => ({ ...row, url: inert(row.url), body: inert(row.body) }));
  const columns: (keyof Correction)[] = ["url", "label", "kind", "method", "body", "date"];
  // Without the byte-order mark, Excel would not read the file as UTF-8.
  return `\ufeff${Papa.unparse(rows, { columns })}\r\n`;
}
