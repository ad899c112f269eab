import type { Trust } from "../../engine/card";
import type { Brands } from "../../sites/brands";
import type { Reputation } from "../../sites/site";
import { lookalike } from "./lookalike";
import { mixedScripts, wholeScript } from "./scripts";

/** What takes log-odds off a link's score. Lookalikes are kept for years, so their age counts for nothing. */
export function trustOf(reputation: Reputation, brands?: Brands): Trust | undefined {
  if (reputation.isEstablished) return "established";
  if (!reputation.hasCleanHistory) return undefined;
  const { address } = reputation;
  const imitation = lookalike(reputation, { brands, isFlagged: true }) ?? mixedScripts(address) ?? wholeScript(address);
  return imitation ? undefined : "known";
}
