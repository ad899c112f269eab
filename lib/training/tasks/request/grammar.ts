import { readdirSync, readFileSync } from "node:fs";
import { pick } from "../../random";

/** Plain text, a call to a rule, or a choice between sequences. */
type Piece = string | { rule: string } | { options: Piece[][] };

/**
 * Writes synthetic text from the files of a folder. A line `[name]` starts a rule, each line under it is one
 * alternative, and `;;` starts a comment. In an alternative, `«name»` calls a rule and `«a¦b»` is a choice of texts.
 */
export class Grammar {
  readonly rules = new Map<string, string[]>();
  private readonly parsed = new Map<string, Piece[]>();

  constructor(folder = new URL("grammars/", import.meta.url)) {
    const lines = readdirSync(folder).flatMap((file) => readFileSync(new URL(file, folder), "utf8").split(/\r?\n/));
    let alternatives: string[] = [];
    for (const line of lines) {
      const name = /^\[([\w-]+)\]$/.exec(line)?.[1];
      if (name) this.rules.set(name, (alternatives = []));
      else if (line && !line.startsWith(";;")) alternatives.push(line);
    }
  }

  /** Fills in a template such as `«name»=«sqli»`. */
  write(template: string, random: () => number): string {
    if (!template.includes("«")) return template;
    if (!this.parsed.has(template)) this.parsed.set(template, parse(template));
    return this.expand(this.parsed.get(template)!, random);
  }

  private expand(pieces: Piece[], random: () => number): string {
    let text = "";
    for (const piece of pieces) {
      if (typeof piece === "string") text += piece;
      else if ("options" in piece) text += this.expand(pick(piece.options, random), random);
      else if (this.rules.has(piece.rule)) text += this.write(pick(this.rules.get(piece.rule)!, random), random);
      else throw new Error(`The grammar has no rule "${piece.rule}".`);
    }
    return text;
  }
}

function parse(template: string): Piece[] {
  const open: Piece[][][] = [[[]]];
  for (const token of template.match(/[«¦»]|[^«¦»]+/g)!) {
    if (token === "«") open.push([[]]);
    else if (token === "¦") open.at(-1)!.push([]);
    else {
      const piece = token === "»" ? closed(open.pop()!) : token;
      open.at(-1)!.at(-1)!.push(piece);
    }
  }
  if (open.length !== 1 || open[0].length !== 1) throw new Error(`Unbalanced template: ${template}`);
  return open[0][0];
}

function closed(options: Piece[][]): Piece {
  const only = options.length === 1 && options[0].length === 1 && options[0][0];
  return typeof only === "string" ? { rule: only } : { options };
}
