import type { AttackKind, Exemption } from "../../core/policy/exemption";
import type { Report } from "../report";
import { fieldPatternOf, isFileRoute, pathPatternOf } from "./patterns";

/** One flagged part of one request. */
export interface Sighting extends Omit<Report["attacks"][number], "probability"> {
  host?: string;
  route: string;
  /** Tells requests apart. */
  request: number;
  client?: string;
  isServed?: boolean;
  referrer?: string;
}

/** An exemption, with what called for it. */
export interface Candidate {
  exemption: Exemption;
  sightings: Sighting[];
}

/** A browser sends these with every request, whatever its route. */
const SENT_EVERYWHERE = new Set(["referer", "user-agent"]);

function placeOf({ host, route, location, parameter }: Sighting, names: Set<string>): Exemption | undefined {
  const name = parameter === null ? undefined : fieldPatternOf(parameter);
  if (location === "cookie") return name ? { host, cookie: name } : { host, header: "cookie" };
  if (location === "fragment" || (location === "header" && !name)) return undefined;
  if (location === "header" && SENT_EVERYWHERE.has(name!)) return { host, header: name };
  const path = location === "path" && !isFileRoute(route) ? route : pathPatternOf(route, names);
  if (location === "header") return { host, path, header: name };
  // A guard's line does not say which file in the root was asked for.
  return location === "path" && !/\w/.test(path) ? undefined : { host, path, location, parameter: name };
}

/** One exemption for each field of each route. `names` are those of users and repositories. */
export function draft(sightings: Sighting[], names: Set<string>, isTrusted: boolean): Candidate[] {
  const byPlace = new Map<string, Candidate>();
  for (const sighting of sightings) {
    const exemption = placeOf(sighting, names);
    if (!exemption) continue;
    const key = JSON.stringify(isTrusted ? exemption : [exemption, sighting.kind]);
    if (!byPlace.has(key)) byPlace.set(key, { exemption, sightings: [] });
    byPlace.get(key)!.sightings.push(sighting);
  }
  return [...byPlace.values()].map(({ exemption, sightings }) => {
    // A field in which its owners write code today will hold other code tomorrow.
    const isForCode = isTrusted && exemption.location === "body" && /[a-z]/i.test(exemption.parameter ?? "");
    const kinds: AttackKind[] = [...new Set(sightings.map(({ kind }) => kind))].sort();
    return { exemption: { ...exemption, kind: isForCode ? undefined : kinds }, sightings };
  });
}
