import { findLinks, hasRealHost } from "../../core/input/prose/find-links";
import { isWebLink } from "../../core/input/prose/is-url";

export interface Formula {
  /** Where its `HYPERLINK`s lead, and then any other address that it spells out. */
  links: string[];
  /** Whether it puts an address together from cells or functions. */
  isComputed: boolean;
}

export const NOT_COMPUTED = "A formula computes its address, and formulas are not worked out.";

/** Strings that `&` joins, or the quoted name of a sheet or of another workbook. */
const LITERAL = /"[^"]*"(?:(?:\s*&\s*)?"[^"]*")*|'[^']*'/g;
const STRING = /"((?:[^"]|"")*)"/g;
const OPENS_AN_ADDRESS = /\b(?:HYPERLINK|WEBSERVICE|IMAGE)\s*\(\s*$/i;
/** With its strings emptied: `HYPERLINK(A1&B1`. One that only repeats a cell, or leads into the workbook, hides nothing. */
const COMPUTED = /\b(?:HYPERLINK|WEBSERVICE)\s*\((?!\s*(?:"#"|(?:""|\$?[A-Z]+\$?\d+|\[\.\$?[A-Z]+\$?\d+\])\s*[,;)]))/i;
const STAYS_AT_HOME = /^(?:#|mailto:)/i;

/** Reads a formula of Excel or of OpenDocument. Only its strings count: `T.TEST` and `Data.AC` are no sites. */
export function readFormula(formula: string): Formula {
  const [targets, others]: string[][] = [[], []];
  const skeleton = formula.replace(LITERAL, (literal, at: number) => {
    const text = literal.startsWith("'") ? literal.slice(1, -1) : joined(literal);
    const end = at + literal.length;
    const isWhole = /^\s*[,;)]/.test(formula.slice(end, end + 32));
    if (isWhole && OPENS_AN_ADDRESS.test(formula.slice(Math.max(0, at - 32), at))) {
      if (isWebLink(text)) targets.push(text);
    } else {
      const links = findLinks(text).filter((link) => hasRealHost(link) && (literal[0] === '"' || link.includes("/")));
      for (const link of links) others.push(link);
    }
    return STAYS_AT_HOME.test(text) ? '"#"' : '""';
  });
  return { links: [...new Set([...targets, ...others])], isComputed: COMPUTED.test(skeleton) };
}

function joined(literal: string): string {
  return Array.from(literal.matchAll(STRING), ([, text]) => text.replaceAll('""', '"')).join("");
}
