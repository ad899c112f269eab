import { invisibleIn, withoutInvisible } from "../debris";
import { parseUrl, targetWith } from "../parse-url";
import { refang } from "../refang";
import { InputError, MAX_WRAPPERS, orInputError, type Target, tooManyWrappers, type Wrapper } from "../target";
import { mailRedirectorAt, redirectorAt } from "./known";

/** The request detector never reads a host or userinfo, so a payload there must stay with the redirector. */
const ODD_AUTHORITY = /^(?:[a-z]+:[/\\]*|)[^/\\?#]*[^\w.:@/\\?#\u0080-\uffff-]/i;

/** Peels off known redirectors, without contacting them, down to the URL where the user would land. */
export function unwrap(outermost: Target): Target {
  const wrappers: Wrapper[] = [];
  let target = outermost;
  for (let layer = peel(target); layer; layer = peel(target)) {
    if (wrappers.push(layer.wrapper) > MAX_WRAPPERS) throw tooManyWrappers();
    target = targetWith(layer.inner, { hidden: [...target.hidden, ...layer.inner.hidden] });
  }
  return wrappers.length > 0 ? targetWith(target, { wrappers }) : target;
}

function peel(outer: Target): { wrapper: Wrapper; inner: Target } | null {
  if (!outer.host) return null;
  const known = redirectorAt(outer.host, outer.resource);
  const redirector = known ?? mailRedirectorAt(outer.resource);
  if (!redirector) return null;
  // Mail clients break long links over lines.
  const resource = outer.resource.replace(/[\r\n]/g, "");
  const carried = redirector.find(resource, outer.host);
  const inner = carried && readCarried(carried.url);
  if (!inner) return null;

  const origin = outer.url.slice(0, outer.url.length - outer.resource.length);
  const kept = ODD_AUTHORITY.test(carried.url) ? resource : carried.remainder;
  const address = origin + /^[/\w.-]{0,40}/.exec(carried.remainder)![0];
  return {
    inner,
    wrapper: {
      name: redirector.name,
      address,
      target: targetWith(outer, { url: origin + kept, resource: kept }),
      isKnownByShape: !known,
    },
  };
}

/** Reads a URL that another carries. Null where it leads nowhere. */
export function readCarried(url: string): Target | null {
  const target = orInputError(() => parseUrl(refang(withoutInvisible(url).trim())));
  if (target instanceof InputError || (target.host === null && !target.scheme)) return null;
  return targetWith(target, { hidden: [...target.hidden, ...invisibleIn(url)] });
}
