import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Measured, measuredSchema, type Peer, peerSchema, type TestSet } from "@/lib/measured";

export type TestReport = Measured & { peers: Peer[] };

/** How the shipped models do on their test sets, and what is on record of their peers. */
export async function readMeasured(reportsFolder: string): Promise<TestReport> {
  const read = async (name: string): Promise<unknown> => JSON.parse(await readFile(join(reportsFolder, name), "utf8"));
  const [measured, peers] = await Promise.all([read("measured.json"), read("peers.json")]);
  return { ...measuredSchema.parse(measured), peers: peerSchema.array().parse(peers) };
}

/** A peer's figures say nothing of other rows, so they go once the set's size changes. */
export function peersOf({ kind, rows }: TestSet, peers: Peer[]): Peer[] {
  return peers.filter(
    (peer) => peer.kind === kind && peer.rows.honest === rows.honest && peer.rows.malicious === rows.malicious,
  );
}
