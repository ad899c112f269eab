import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";

export interface ImapOptions {
  host: string;
  user: string;
  port?: string;
  starttls?: boolean;
  ca?: string;
  folder: string;
  moveTo?: string;
  moveFlaggedTo?: string;
  once?: boolean;
  json?: boolean;
}

export function portOf({ port, starttls }: ImapOptions): number {
  if (port === undefined) return starttls ? 143 : 993;
  if (/^\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65_535) return Number(port);
  throw new Error("--port must be a whole number from 1 to 65535.");
}

export function authorityOf({ ca }: ImapOptions): string | undefined {
  if (ca === undefined) return undefined;
  try {
    const pem = readFileSync(ca, "utf8");
    // TLS would pass over what is no certificate, and then blame the server's.
    new X509Certificate(pem);
    return pem;
  } catch (error) {
    throw new Error(`--ca must be a file of certificates in PEM. ${(error as Error).message}`);
  }
}

/** Refuses what can be told wrong without a server. */
export function checkOptions(options: ImapOptions): void {
  // An empty host would be taken for localhost, which nobody named.
  if (!/^(?:[^\s/:@]+|[\da-f]*:[\da-f.]*:[\da-f.:]*)$/i.test(options.host)) {
    throw new Error("--host must be a name or an address alone, such as imap.example.org.");
  }
  const { user, folder, moveTo, moveFlaggedTo } = options;
  const names = { "--user": user, "--folder": folder, "--move-to": moveTo, "--move-flagged-to": moveFlaggedTo };
  for (const [option, name] of Object.entries(names)) if (name === "") throw new Error(`${option} must not be empty.`);
  portOf(options);
  authorityOf(options);
}
