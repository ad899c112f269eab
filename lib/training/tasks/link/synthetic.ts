import { isIpAddress } from "../../../core/input/host";
import { Grammar } from "../../grammar";
import type { Example } from "../task";
import { everydayMaker, type PageMaker, signInMaker } from "./borrowed-pages";
import { tenantMaker } from "./generated-names";
import type { LabelledLink } from "./labelled-links";
import type { LinkReader } from "./link-reader";
import { UNAIDED } from "./sampling";

/** Synthetic examples for each real one of their label. */
const RATES = {
  signIns: 0.14,
  everyday: 0.11,
  tenants: 0.01,
  workplace: 0.06,
  tools: 0.005,
  notices: 0.05,
  keyed: 0.03,
  localFirms: 0.02,
  ownFiles: 0.015,
  lures: 0.025,
  tenantLures: 0.0016,
};
/** How often a written link is shown as its bare host, which serving also scores. */
const HOST_ONLY = 0.25;

export interface SyntheticLinks {
  /** What stands in, beside a real link, for the kinds that lists lack. An honest one on its domain takes its `weight`. */
  beside(link: LabelledLink, weight: number, random: () => number): Example[];
  signIn(domain: string, random: () => number): Example;
}

export const linkGrammar = (): Grammar => new Grammar(new URL("grammars/", import.meta.url));

/** Writes a rule of the grammar for a real domain. */
export function writer(grammar: Grammar, rule: string, hostOnly = HOST_ONLY): PageMaker {
  return (domain, random) => {
    grammar.rules.set("domain", [domain]).set("name", [domain.split(".")[0]]);
    const url = grammar.write(`«${rule}»`, random);
    return random() < hostOnly ? url.split("/")[0] : url;
  };
}

export function syntheticLinks(links: LabelledLink[], read: LinkReader): SyntheticLinks {
  const [grammar, makeSignIn, makeTenant] = [linkGrammar(), signInMaker(links), tenantMaker(links)];
  const honest: [rate: number, make: PageMaker | null, ownWeight?: number][] = [
    [RATES.signIns, makeSignIn],
    [RATES.everyday, everydayMaker(links)],
    [RATES.tenants, makeTenant && ((_, random): string => makeTenant(random)), 1],
    [RATES.workplace, writer(grammar, "workplace")],
    [RATES.tools, writer(grammar, "hosted-tool", 0)],
    [RATES.notices, writer(grammar, "notice")],
    [RATES.keyed, writer(grammar, "keyed", 0)],
    [RATES.localFirms, writer(grammar, "local-firm"), UNAIDED.young],
    [RATES.ownFiles, writer(grammar, "own-files", 0)],
  ];
  const malicious: typeof honest = [
    [RATES.lures, writer(grammar, "lure")],
    [RATES.tenantLures, writer(grammar, "tenant-lure")],
  ];

  function example(url: string, label: 0 | 1): Example {
    const [, host, port = "", resource] = /^([^/]*?)(?::(\d+))?(\/.*|)$/s.exec(url)!;
    return { text: read.texts({ host: host.toLowerCase(), port, resource }).at(-1)!, label };
  }

  return {
    signIn: (domain, random) => example(makeSignIn(domain, random), 0),
    beside({ label, domain, site }, weight, random) {
      if (!label && (site.kind === "tenant" || isIpAddress(domain))) return [];
      return (label ? malicious : honest).flatMap(([rate, make, ownWeight = weight]) =>
        make && random() < rate
          ? [{ ...example(make(domain, random), label), weight: label ? undefined : ownWeight }]
          : [],
      );
    },
  };
}
