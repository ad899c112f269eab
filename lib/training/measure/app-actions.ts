import { existsSync } from "node:fs";
import { MALICIOUS } from "../../core/verdict/verdict";
import type { UrlClassifier } from "../../index";
import type { AppActions } from "../../measured";
import { readData } from "../data/read-data";
import { groupBy } from "../group-by";
import type { Row } from "../tasks/task";
import { classifyRows } from "./classify-rows";

/** Requests recorded in applications, a file to each. None where the folder is missing, since the set is optional. */
export function readAppRows(folder: string): Row[] {
  return existsSync(folder) ? readData([folder]).rows : [];
}

/** Counts the users' actions of which a guard would refuse some request. */
export async function measureAppActions(classifier: UrlClassifier, rows: Row[]): Promise<AppActions[]> {
  const actionsOf = (some: Row[]): number => new Set(some.map(({ action }) => action)).size;
  const broken = async (sent: Row[]): Promise<number> => {
    const scored = await classifyRows(classifier, sent);
    return actionsOf(sent.filter((_, index) => scored[index].probability >= MALICIOUS));
  };
  const apps: AppActions[] = [];
  for (const [name, own] of groupBy(rows, ({ source }) => source)) {
    const withoutBodies = own.map((row) => ({ ...row, body: "" }));
    apps.push({ name, actions: actionsOf(own), broken: await broken(own), brokenAtGate: await broken(withoutBodies) });
  }
  return apps;
}
