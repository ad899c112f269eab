import Papa from "papaparse";
import { looksLikeAttack, maskSecrets, type Subject } from "./mask-secrets";
import { isMessageCorrection, type MessageCorrection } from "./message-correction";

export const KIND_NAMES = { benign: "harmless", phishing: "phishing or malware", attack: "an attack on the site" };

/** One row of training data, in the columns that `npm run train` reads. */
export interface Correction extends Subject {
  label: 0 | 1;
  /** Tells which detector should learn a threat. */
  kind: keyof typeof KIND_NAMES;
  date: string;
  /** Whether its user chose what stays unmasked. Releases up to 0.4.0 masked less or nothing, and did not write this. */
  isChosen?: true;
}

/** By the user's own calendar. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function isAbout(a: Subject, b: Subject): boolean {
  const key = ({ url, method, headers = {}, body }: Subject): string => JSON.stringify([url, method, headers, body]);
  return key(a) === key(b);
}

export interface Stored {
  corrections: Correction[];
  messages: MessageCorrection[];
  /** What else the storage holds. It is written back with the rest, since someone may yet mend it. */
  damaged: unknown[];
}

export function readStored(text: string | null): Stored {
  let entries: unknown[];
  try {
    entries = [JSON.parse(text ?? "[]")].flat();
  } catch {
    entries = [text];
  }
  return {
    corrections: entries.filter(isCorrection),
    messages: entries.filter(isMessageCorrection),
    damaged: entries.filter((entry) => !isCorrection(entry) && !isMessageCorrection(entry)),
  };
}

function isCorrection(entry: unknown): entry is Correction {
  const { url, method, headers = {}, body, label, kind, date } = (entry ?? {}) as Correction;
  const texts = [url, method, body, kind, date, ...Object.values(headers ?? [null])];
  return (
    texts.every((text) => typeof text === "string") &&
    Object.hasOwn(KIND_NAMES, kind) &&
    label === Number(kind !== "benign")
  );
}

/** A spreadsheet would run this as a formula. The usual guard, a quote, would look like SQL injection to the model. */
function inert(text: string): string {
  return text.replace(/^[=+\-@\t\r]/, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function toCsv(corrections: Correction[]): string {
  const rows = corrections
    .map((row) => (row.isChosen ? row : maskSecrets(row, (secret) => row.kind === "attack" && looksLikeAttack(secret))))
    .map((row) => ({ ...row, url: inert(row.url), body: inert(row.body), headers: JSON.stringify(row.headers) }));
  const columns: (keyof Correction)[] = ["url", "label", "kind", "method", "body", "date", "headers"];
  // Without the byte-order mark, Excel would not read the file as UTF-8.
  return `\ufeff${Papa.unparse(rows, { columns })}\r\n`;
}
