import { readdirSync, readFileSync } from "node:fs";
import { pick } from "../random";

/** Each rule's alternatives, by its name. */
export type Grammar = Map<string, string[]>;

const INNERMOST = /«([^«»]*)»/g;

/**
 * Reads the files of `grammars/`. A line `[name]` starts a rule, each line under it is an alternative, and `;;` starts
 * a comment. In an alternative, `«name»` calls a rule and `«a¦b»` is a choice between texts.
 */
export function readGrammar(): Grammar {
  const folder = new URL("grammars/", import.meta.url);
  const lines = readdirSync(folder).flatMap((file) => readFileSync(new URL(file, folder), "utf8").split(/\r?\n/));
  const grammar: Grammar = new Map();
  let alternatives: string[] = [];
  for (const line of lines) {
    const name = /^\[([a-z_-]+)\]$/.exec(line)?.[1];
    if (name) grammar.set(name, (alternatives = []));
    else if (line && !line.startsWith(";;")) alternatives.push(line);
  }
  return grammar;
}

/** Synthetic text from a template such as `«name»=«sqli»`. */
export function generate(grammar: Grammar, template: string, random: () => number): string {
  const choose = (_: string, inside: string): string => {
    const options = inside.includes("¦") ? inside.split("¦") : grammar.get(inside);
    if (!options) throw new Error(`The grammar has no rule "${inside}".`);
    return pick(options, random);
  };
  let text = template;
  while (text !== (text = text.replace(INNERMOST, choose)));
  return text;
}
