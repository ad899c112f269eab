import { indexBrands } from "../sites/brands";
import { AddressList, whyAllowsNothing } from "./address-list";
import { whyExemptsNothing } from "./exemption";
import { type FeedStatus, Policy } from "./policy";
import type { WrittenPolicy } from "./schema";

/** `feeds` are the files that it names, once a host has read them. */
export function buildPolicy(
  written: WrittenPolicy,
  feeds: { lists: AddressList[]; status: FeedStatus }[] = [],
): Policy {
  return new Policy({
    brands: indexBrands(written.brands),
    lists: [toList("block", written.block), toList("allow", written.allow), ...feeds.flatMap(({ lists }) => lists)],
    exemptions: written.exempt,
    mailServers: written.mailServers,
    modes: new Map(written.modes),
    feeds: feeds.map(({ status }) => status),
  });
}

/** A clause for each entry that cannot do what its author meant. */
export function idleEntriesOf({ allow, block, exempt }: WrittenPolicy): string[] {
  return [
    ...allow.flatMap((entry) => {
      const why = block.includes(entry) ? "it is blocked too" : whyAllowsNothing(entry);
      return why ? `allowing ${entry} has no effect, because ${why}` : [];
    }),
    ...exempt.flatMap((entry) => {
      const why = whyExemptsNothing(entry);
      return why ? `the exemption ${JSON.stringify(entry)} will not match, because ${why}` : [];
    }),
  ];
}

function toList(kind: AddressList["kind"], entries: string[]): AddressList {
  const list = new AddressList(kind);
  for (const entry of entries) list.add(entry);
  return list;
}
