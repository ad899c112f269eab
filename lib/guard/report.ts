import { randomBytes } from "node:crypto";
import type { Attack, Failure, Result } from "../core/verdict/result";
import { fieldOf, routeOf } from "./names";

/** What a guard says of a request. It holds no value from it. */
export interface Report<Unread extends string = string> {
  decision: "pass" | "block" | "would-block";
  /** The visitor's page has it too. */
  reference: string;
  /** An address. Null where the server does not tell. */
  client: string | null;
  /** By the guard's own configuration. */
  host: string | null;
  /** The path, with `*` for all that is no plain word. */
  route: string;
  /** Null where nothing was judged. */
  probability: number | null;
  attacks: Omit<Attack, "decoded">[];
  unread: Unread[];
}

export const ATTACKED = "This request looks like an attack, and was refused.";
const MAX_LOGGED_ATTACKS = 20;

/** `outcome` has its explanation. */
export function reportOn(
  outcome: Result | Failure,
  { decision, client, host, url }: Pick<Report, "decision"> & { client?: string; host?: string; url: string },
): Report {
  const result = "error" in outcome ? undefined : outcome;
  const attacks = (result?.explanation?.attacks ?? []).map(({ location, parameter, kind, probability }) => ({
    location,
    parameter,
    kind,
    probability,
  }));
  return {
    decision,
    reference: randomBytes(6).toString("hex"),
    client: client ?? null,
    host: host ?? null,
    route: routeOf(
      url,
      attacks.some(({ location }) => location === "path"),
    ),
    probability: result?.probability ?? null,
    attacks,
    unread: "error" in outcome ? [outcome.error.code] : [],
  };
}

/** A name may be a token too, as one that ends in `=` reads. Rows of one table are one line. */
export function forTheLog<Unread extends string>(report: Report<Unread>): Report<Unread> {
  const distinct = new Map<string, Report["attacks"][number]>();
  for (const attack of report.attacks) {
    const parameter = attack.parameter && fieldOf(attack.parameter);
    const key = `${attack.location} ${parameter} ${attack.kind}`;
    if (!distinct.has(key)) distinct.set(key, { ...attack, parameter });
  }
  return { ...report, attacks: [...distinct.values()].slice(0, MAX_LOGGED_ATTACKS) };
}

export function refusalText(message: string, { reference }: Report): string {
  return `${message}\nIf that is a mistake, give the site's owner this reference: ${reference}\n`;
}
