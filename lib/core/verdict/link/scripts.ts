import { domainOf, inUnicode } from "../../input/host";
import type { Target } from "../../input/target";
import { confusableWith } from "../../sites/skeleton";
import type { Finding } from "../finding";

/**
 * Scripts that share letter shapes, with the endings of the countries that write them. Latin beside Chinese, Japanese
 * or Korean is ordinary spelling.
 */
const SCRIPTS = Object.entries({
  Latin: /(?:^|\.)[a-z]{2}$/,
  Cyrillic: /(?:^|\.)(?:bg|by|kg|kz|mk|mn|rs|ru|su|tj|ua|uz)$/,
  Greek: /(?:^|\.)(?:gr|cy)$/,
  Armenian: /(?:^|\.)am$/,
  Cherokee: /(?!)/,
}).map(([name, endings]) => ({ name, endings, letter: new RegExp(`\\p{Script=${name}}`, "u") }));

const scriptsOf = (text: string): typeof SCRIPTS => SCRIPTS.filter(({ letter }) => letter.test(text));

/** Whether a name is in one script, and its ending is in that script too, or is of a country that writes it. */
export function isUnderOwnEnding(name: string, ending: string): boolean {
  const [script, another] = scriptsOf(name);
  if (!script || another) return false;
  return script.endings.test(ending) || (script.name !== "Latin" && script.letter.test(ending));
}

export function mixedScripts({ host }: Pick<Target, "host">): Finding | null {
  if (!host?.includes("xn--")) return null;
  for (const word of inUnicode(host).split(/[.-]/)) {
    const scripts = scriptsOf(word).map(({ name }) => name);
    if (scripts.length < 2) continue;
    const message = `One word of the host mixes ${scripts.join(" and ")} letters, which can look the same.`;
    return { code: "mixed-scripts", severity: "suspicious", about: word, message };
  }
  return null;
}

/** `сора.com`: every letter is Cyrillic and reads as Latin. As in Chrome, it need imitate nothing that is known. */
export function wholeScript({ host }: Pick<Target, "host">): Finding | null {
  if (!host?.includes("xn--")) return null;
  const ending = inUnicode(domainOf(host) ?? host).replace(/^[^.]*\./, "");
  for (const label of inUnicode(host).split(".")) {
    const letters = label.match(/\p{L}/gu) ?? [];
    const [script, another] = scriptsOf(label);
    if (!script || another || script.name === "Latin" || isUnderOwnEnding(label, ending)) continue;
    if (!letters.every((letter) => /^[a-z]$/.test(confusableWith(letter)))) continue;
    const message = `A name in the host is all ${script.name} letters that pass for Latin ones, under an ending that does not use that script.`;
    return { code: "whole-script", severity: "suspicious", about: label, message };
  }
  return null;
}
