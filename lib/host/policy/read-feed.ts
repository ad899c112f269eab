import { AddressList, entryOf, whyAllowsNothing } from "../../core/policy/address-list";
import type { FeedStatus } from "../../core/policy/policy";
import { domainOf } from "../../core/input/host";
import { BUILT_IN_BRANDS } from "../../core/sites/brands";
import { recordsOf } from "./feed-file";
import type { Rule } from "./feed-line";

const FORMAT =
  "A feed is UTF-8 text with one domain or URL on each line, the CSV export of URLhaus or PhishTank, or MISP's CSV or JSON.";
/** PhishTank writes its URLs as HTML would, some of them several times over. */
const ESCAPED_AMPERSAND = /&(?:amp;)+/g;

/**
 * Reads a feed into lists of its own, so that its exceptions cancel no other feed's entries. Public feeds hold some
 * junk, so bad lines are skipped with a warning. A file that is mostly bad lines, such as a download's error page,
 * is refused.
 */
export async function readFeed(
  path: string,
  { name, list: kind }: Pick<FeedStatus, "name" | "list">,
  warn: (message: string) => void,
): Promise<{ lists: AddressList[]; entries: number }> {
  const feed = new Feed(kind, name);
  const [bad, idle] = [
    { count: 0, firstLine: 0 },
    { count: 0, firstLine: 0 },
  ];
  let [good, withSeparator, withPath] = [0, 0, 0];
  let [isBlank, isOfMisp] = [true, false];
  for await (const { form, line, rules, isOpen } of recordsOf(path)) {
    isBlank = false;
    isOfMisp ||= form === "misp";
    for (const rule of rules) {
      const entry = isOpen && isCutOff(rule, withPath > good / 2) ? null : feed.add(rule);
      const fault = !entry ? bad : kind === "allow" && whyAllowsNothing(entry) ? idle : undefined;
      if (fault && fault.count++ === 0) fault.firstLine = line;
      if (entry) good++;
      if (entry?.includes("/")) withPath++;
      if (entry && form === "list" && !rule.isAdblock && /[,;]/.test(entry)) withSeparator++;
    }
  }

  if (isOfMisp && kind === "allow")
    throw new Error(`${path} is an export of MISP, which lists threats. Name it in blockFeeds.`);
  if (isBlank) throw new Error(`${path} is empty, as a failed download leaves it. Give it a # comment line.`);
  // A URL may hold a comma, but where most do, they are rows of a table and would match nothing.
  if (withSeparator > good / 2) throw new Error(`${path} has several columns. ${FORMAT}`);
  const counted = ({ count, firstLine }: typeof bad, what: string): string =>
    `${path}: ${count} of ${good + bad.count} entries ${what}, the first on line ${firstLine}.`;
  const fault = counted(bad, "can never match, being no domain or URL, or a rule for something other than a link");
  // An export of MISP is known by its form, however few of its attributes can match.
  if (bad.count > good && !isOfMisp) throw new Error(`${fault} ${FORMAT}`);
  if (bad.count > 0) warn(`${fault} They were skipped.`);
  if (isOfMisp && good === 0) warn(`${path} blocks nothing: it has no URL, domain or IP address with to_ids set.`);
  if (idle.count > 0) warn(counted(idle, "allow nothing, since strangers publish under them"));
  return { lists: feed.lists(), entries: good };
}

/** A last line that stops at a host may be the start of `paypal.com.example.net`, or of one page on a large site. */
function isCutOff({ address, isAdblock }: Rule, isAmongUrls: boolean): boolean {
  const entry = !isAdblock && address && entryOf(address);
  return !!entry && !entry.includes("/") && (isAmongUrls || BUILT_IN_BRANDS.owned.has(domainOf(entry) ?? ""));
}

/** `com` or `co.uk`, as a line that is cut off leaves it. */
function isEnding(entry: string): boolean {
  return /^[\w-]+$/.test(entry) || (/^\w{2,4}\.\w\w$/.test(entry) && !domainOf(entry));
}

/** A feed's entries, in a list for each way of matching. */
class Feed {
  private readonly byManner = new Map<string, AddressList>();
  private readonly exceptions: AddressList[] = [];

  constructor(
    private readonly kind: AddressList["kind"],
    private readonly name: string,
  ) {}

  /** Gives the entry as it is stored, or null where the rule can never match. */
  add(rule: Rule): string | null {
    const address = rule.address?.includes("&amp;") ? rule.address.replace(ESCAPED_AMPERSAND, "&") : rule.address;
    const entry = address && entryOf(address);
    if (!entry || (!rule.isAdblock && isEnding(entry))) return null;
    this.listFor(rule).add(entry);
    // The link may really have been written so.
    if (address !== rule.address) this.listFor(rule).add(entryOf(rule.address!) ?? entry);
    return entry;
  }

  lists(): AddressList[] {
    return [...this.byManner.values()].filter((list) => !this.exceptions.includes(list));
  }

  private listFor({ isAdblock, matchesCase, isException, isImportant }: Rule): AddressList {
    const manner = isAdblock ? `${matchesCase} ${isException} ${isImportant}` : "";
    if (this.byManner.has(manner)) return this.byManner.get(manner)!;
    const list = new AddressList(isException ? "block" : this.kind, {
      feed: this.name,
      ignoresCase: isAdblock && !matchesCase,
      coversSubdomains: isAdblock && this.kind === "block",
      exceptions: isException || isImportant ? [] : this.exceptions,
    });
    this.byManner.set(manner, list);
    if (isException) this.exceptions.push(list);
    return list;
  }
}
