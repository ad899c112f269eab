import { requestParts } from "../../core/features/request/parts";
import { hostless } from "../../core/input/parse-url";
import type { Submission } from "../../core/input/target";
import { canonicalResource } from "../../core/policy/address-list";
import { climbs, type Exemption } from "../../core/policy/exemption";
import { Policy } from "../../core/policy/policy";
import type { Failure, Result } from "../../core/verdict/result";
import { SUSPICIOUS } from "../../core/verdict/verdict";
import type { Report } from "../report";
import { Clients, isServed, MIN_CLIENTS, referrerOf } from "./clients";
import { type Candidate, draft, type Sighting } from "./draft";
import { routeToExempt } from "./patterns";
import type { Recorded } from "./read-recording";

export interface TuneOptions {
  /** The recording holds only its owner's work. */
  isTrusted: boolean;
  /** The guarded site, where the records do not name it. */
  host?: string;
  blockFrom: number;
  policy: Policy;
  /** Explains the requests under a policy. */
  judge(requests: Submission[], policy: Policy): Promise<(Result | Failure)[]>;
}

export interface Tuning {
  records: number;
  accepted: Candidate[];
  /** Each with how many ordinary clients were served it. */
  rejected: (Candidate & { supporters: number })[];
  /** How many records were left out or stay blocked, by why. */
  leftOut: Map<string, number>;
}

const REQUESTS_AT_ONCE = 500;
const MAX_ROUNDS = 8;
const HOLDS_A_NAME = /user|owner|repo|login|org|project/i;
const NOT_EXEMPTIBLE =
  "stay blocked, as no exemption covers a path with .., a part with no name, or what is too long to read";

/** Finds what a guard would block in a recording, and the exemptions that let it through. */
export async function tune(recording: AsyncIterable<Recorded>, options: TuneOptions): Promise<Tuning> {
  const { isTrusted, host, blockFrom, policy, judge } = options;
  const [sightings, names, clients, leftOut] = [[] as Sighting[], new Set<string>(), new Clients(), new Map()];
  const leaveOut = (why: string): unknown => leftOut.set(why, (leftOut.get(why) ?? 0) + 1);
  const blocked = new Map<number, Submission>();
  let records = 0;

  /** The same work on another file or repository scores a little differently in its path, and so in the next Referer. */
  const counts = ({ location, parameter, probability }: Report["attacks"][number]): boolean =>
    probability >=
    (isTrusted && (location === "path" || parameter === "referer") ? Math.min(SUSPICIOUS, blockFrom) : blockFrom);

  function sightingsIn(request: Submission, { explanation }: Result, number: number): Sighting[] {
    if (climbs(request.url.replace(/[?#].*/s, ""))) return [];
    return explanation!.attacks.filter(counts).map(({ location, parameter, kind }) => {
      const route = routeToExempt(request.url, location === "path");
      return { host, route, location, parameter, kind, request: number };
    });
  }

  let waiting: (Extract<Recorded, { request: unknown }> & { number: number })[] = [];
  async function judgeWaiting(): Promise<void> {
    const batch = waiting;
    waiting = [];
    const outcomes = await judge(
      batch.map(({ request }) => request),
      policy,
    );
    batch.forEach(({ request, client, status, number }, index) => {
      const outcome = outcomes[index];
      if ("error" in outcome) return leaveOut(NOT_EXEMPTIBLE);
      const about = { client, isServed: isServed(request, status), referrer: referrerOf(request) };
      for (const sighting of sightingsIn(request, outcome, number)) sightings.push({ ...sighting, ...about });
      if (!isTrusted) return client && clients.add(client, request, status, outcome.explanation!.attacks);
      if (outcome.probability >= blockFrom) blocked.set(number, request);
      for (const { location, parameter, decoded } of requestParts({
        ...hostless(request.url),
        body: request.body ?? "",
      })) {
        if (location !== "path" && HOLDS_A_NAME.test(parameter ?? "") && decoded.length < 100) names.add(decoded);
      }
    });
  }

  for await (const record of recording) {
    if ("skipped" in record) leaveOut(record.skipped);
    else if ("request" in record) {
      waiting.push({ ...record, request: { ...record.request, guardedHost: host }, number: ++records });
      if (waiting.length === REQUESTS_AT_ONCE) await judgeWaiting();
    } else {
      const { route, attacks, client, host: guardedHost } = record.line;
      const about = { host: guardedHost ?? host, route, client: client ?? undefined, request: ++records };
      const exempts = policy.exemptionsOf({ target: { ...hostless(route), guardedHost: about.host } });
      const open = attacks.filter((attack) => counts(attack) && !exempts(attack) && !exempts(attack, attack.kind));
      for (const attack of open) sightings.push({ ...attack, ...about });
      if (attacks.length === 0 || (open.length > 0 && draft(sightings.slice(-open.length), names, true).length === 0)) {
        leaveOut(NOT_EXEMPTIBLE);
      }
    }
  }
  await judgeWaiting();
  if (!isTrusted) return { records, leftOut, ...byEvidence(draft(sightings, names, false), clients) };

  // A part may hold a second kind of attack under the first, and a body may be too odd for its fields to have names.
  let accepted = draft(sightings, names, true);
  for (let round = 0; round < MAX_ROUNDS && blocked.size > 0; round++) {
    const drafted = new Policy({ ...policy.data, exemptions: [...policy.data.exemptions, ...accepted.map(asLoaded)] });
    const seen = new Set(sightings.map(keyOf));
    const requests = [...blocked];
    (await judge([...blocked.values()], drafted)).forEach((outcome, index) => {
      const [number, request] = requests[index];
      if ((outcome as Result).probability < blockFrom) return blocked.delete(number);
      for (const sighting of sightingsIn(request, outcome as Result, number)) {
        sightings.push(seen.has(keyOf(sighting)) ? { ...sighting, parameter: null } : sighting);
      }
    });
    accepted = draft(sightings, names, true);
  }
  blocked.forEach(() => leaveOut(NOT_EXEMPTIBLE));
  return { records, accepted, rejected: [], leftOut };
}

function keyOf({ request, location, parameter, kind }: Sighting): string {
  return `${request} ${location} ${kind} ${parameter}`;
}

function asLoaded({ exemption }: Candidate): Exemption {
  return { ...exemption, path: exemption.path && canonicalResource(exemption.path) };
}

/** Victims who follow an attacker's link are ordinary clients too, so those who came from another site do not count. */
function byEvidence(candidates: Candidate[], clients: Clients): Pick<Tuning, "accepted" | "rejected"> {
  const site = clients.commonestReferrer();
  const weighed = candidates.map((candidate) => {
    const clientsOf = (sightings: Sighting[]): Set<string> => new Set(sightings.flatMap(({ client }) => client ?? []));
    const served = candidate.sightings.filter(({ isServed, referrer = site }) => isServed && referrer === site);
    const supporters = [...clientsOf(served)].filter((client) => clients.isOrdinary(client)).length;
    const isAccepted = supporters >= MIN_CLIENTS && supporters > clientsOf(candidate.sightings).size / 2;
    return { ...candidate, supporters, isAccepted };
  });
  return {
    accepted: weighed.filter(({ isAccepted }) => isAccepted),
    rejected: weighed.filter(({ isAccepted }) => !isAccepted),
  };
}
