import { linkTexts } from "../../features/link-texts";
import { domainOf } from "../../input/domain";
import { readTarget } from "../../input/read-target";
import { sideOf } from "../split";
import type { Case, Task } from "../task";

export const linkTask: Task = {
  kinds: [],
  prepare(rows, random, { seed }) {
    const sides: Record<string, Case[]> = { train: [], validation: [], test: [] };
    const counts = new Map<string, number>();
    for (const { url, label, source } of rows) {
      if (random() > 0.3) continue;
      try {
        const target = readTarget({ url });
        if (!target.host) continue;
        const domain = domainOf(target.host) ?? target.host;
        counts.set(domain, (counts.get(domain) ?? 0) + 1);
        if (counts.get(domain)! > 3) continue;
        sides[sideOf(domain, seed, 0.02)].push({ texts: linkTexts({ ...target, host: target.host }), label, source });
      } catch {
        continue;
      }
    }
    return {
      train: () => sides.train.map(({ texts, label }) => ({ text: texts.at(-1)!, label })),
      validation: sides.validation,
      test: sides.test,
    };
  },
};
