import type { Model } from "../../../core/engine/model";
import { linkTexts } from "../../../core/features/link/texts";
import type { Link } from "../../../core/input/target";
import { type Reputation, reputationOf } from "../../../core/sites/site";
import { trustOf } from "../../../core/verdict/link/trust";
import type { Case, TaskOptions } from "../task";

export interface LinkReader {
  texts(link: Link): string[];
  served(link: Link): Pick<Case, "texts" | "trust"> & Pick<Reputation, "isService">;
}

/** Reads links as a bundle with these tables will. */
export function linkReader(
  { established, history }: Pick<Model, "established" | "history">,
  config?: TaskOptions["text"],
): LinkReader {
  return {
    texts: (link) => linkTexts(reputationOf(link, established), config),
    served(link) {
      const reputation = reputationOf(link, established, history);
      return { texts: linkTexts(reputation, config), trust: trustOf(reputation), isService: reputation.isService };
    },
  };
}
