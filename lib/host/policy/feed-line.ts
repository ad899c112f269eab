import { trimEnd } from "../../core/input/debris";

/** What a line of a feed says about one address. */
export interface Rule {
  /** Null where the line says something that no address can stand for. */
  address: string | null;
  /** An adblock rule's path ignores letter case, and holds on subdomains too. */
  isAdblock?: boolean;
  matchesCase?: boolean;
  isException?: boolean;
  /** No exception cancels it. */
  isImportant?: boolean;
}

/** A line, a row or an attribute of a feed. One that is not blank counts, even if it has no rule. */
export interface FeedRecord {
  form: "list" | "export" | "misp";
  line: number;
  rules: Rule[];
  /** Whether its file ends without ending it. */
  isOpen?: boolean;
}

/** A cell or a value is one address, spaces and all. */
export function ruleFor(value: string | undefined): Rule {
  return { address: value?.trim().replaceAll(" ", "%20") || null };
}

const COMMENT = /^[#!;].*|\s[#;].*|^\[Adblock.*\]$/i;
const HOSTS_FILE_LINE = /^(?:0\.0\.0\.0|127\.0\.0\.1|::1?)\s+(.+)/;
const OWN_MACHINE = /^(?:localhost(?:\.localdomain)?|local|ip6-\w+|0\.0\.0\.0)$/;

/** `||a.example^`, `|https://a.example/x|`, `@@…`, or `a.example^$all` without its anchor. */
const ADBLOCK_RULE = /^(?:@@|\|)|\^(?:\$[^/]*)?$|^[\w.-]+\$|\$(?:all|doc|document)$/;
const ADBLOCK_PARTS = /^(?<exception>@@)?\|{0,2}(?<pattern>.*?)(?:\$(?<options>~?[a-z\d][\w-]*(?:[=,][^$]*)?))?$/;
/** `a.example##.banner` hides part of a page. */
const COSMETIC = /^[^/]*#@?[?$%]?#/;
/** What may end a pattern without narrowing it: a separator, an anchor, or "anything" after a whole segment. */
const OPEN_END = /(?:\^\*?|(?<=[/?&])\*)?\|?$/;
/** The kinds of request that a link leads to. */
const OF_A_PAGE = /^(?:all|doc|document|popup)$/;
const OF_OTHER_REQUESTS =
  /^~?(?:subdocument|frame|script|image|stylesheet|css|object|font|media|xmlhttprequest|xhr|websocket|ping|other)$/;
const FLAG = /^(?:important|match-case|badfilter|network|reason=.*)$/;

export function rulesOn(line: string): Rule[] {
  const text = trimEnd(line.trim().replace(COMMENT, ""), (character) => " \t,;".includes(character));
  if (!text) return [];
  const hosts = HOSTS_FILE_LINE.exec(text)?.[1].split(/\s+/);
  if (hosts) return hosts.filter((host) => !OWN_MACHINE.test(host)).map((address) => ({ address }));
  if (COSMETIC.test(text)) return [{ address: null }];
  return [ADBLOCK_RULE.test(text) ? adblockRule(text) : { address: text }];
}

function adblockRule(text: string): Rule {
  const { exception, pattern, options: written } = ADBLOCK_PARTS.exec(text)!.groups!;
  const options = written?.split(",") ?? [];
  const address = pattern.replace(OPEN_END, "");
  const isPlain = !/[*^]/.test(address.replace(/^\*\./, ""));
  return {
    address: isPlain && holdsForLinks(options) ? address : null,
    isAdblock: true,
    matchesCase: options.includes("match-case"),
    isException: Boolean(exception) || options.includes("badfilter"),
    isImportant: options.includes("important"),
  };
}

/** `$script`, `$third-party` and `$domain=…` leave a visit to the page alone, or depend on more than its address. */
function holdsForLinks(options: string[]): boolean {
  const kinds = options.filter((option) => !FLAG.test(option));
  if (!kinds.every((kind) => OF_A_PAGE.test(kind) || OF_OTHER_REQUESTS.test(kind))) return false;
  return kinds.some((kind) => OF_A_PAGE.test(kind)) || kinds.every((kind) => kind.startsWith("~"));
}
