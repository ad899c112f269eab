import type { Target } from "../../input/target";
import { decoyUserinfo, disguisedIp, hiddenCharacters, mixedScripts, scriptScheme } from "./disguises";
import type { Finding } from "./finding";
import { opaque, wrapped } from "./indirection";
import { lookalike, type LookalikeContext } from "./lookalike";

/** What can be said of a URL without a model, the gravest first. */
export function findings(target: Target, context: LookalikeContext): Finding[] {
  return [
    scriptScheme(target),
    lookalike(target, context),
    decoyUserinfo(target),
    disguisedIp(target),
    context.established ? null : mixedScripts(target),
    hiddenCharacters(target),
    opaque(target),
    wrapped(target),
  ].filter((finding) => finding !== null);
}
