import { addressParser } from "postal-mime";
import type { Message } from "../../document";

export function valuesOf({ headers }: Pick<Message, "headers">, wanted: string): string[] {
  return headers.filter(([name]) => name === wanted).map(([, value]) => value);
}

export function fromOf(message: Message): string | undefined {
  return addressParser(valuesOf(message, "from")[0] ?? "", { flatten: true })[0]?.address || undefined;
}

export function domainsToJudge(message: Message): string[] {
  return /@([^\s@/\\?#:]+)$/.exec(fromOf(message) ?? "")?.slice(1) ?? [];
}
