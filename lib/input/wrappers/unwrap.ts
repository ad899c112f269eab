import { invisibleIn, withoutInvisible } from "../debris";
import { parseUrl } from "../parse-url";
import { refang } from "../refang";
import { InputError, MAX_WRAPPERS, type Target, type Wrapper } from "../target";
import { redirectorAt } from "./known";

/** The request detector never reads a host or userinfo, so a payload there must stay with the redirector. */
const ODD_AUTHORITY = /^(?:[a-z]+:[/\\]*|)[^/\\?#]*[^\w.:@/\\?#\u0080-\uffff-]/i;

/** Peels off known redirectors, without contacting them, down to the URL where the user would land. */
export function unwrap(outermost: Target): Target {
  const wrappers: Wrapper[] = [];
  let target = outermost;
  for (let layer = peel(target); layer; layer = peel(target)) {
    if (wrappers.push(layer.wrapper) > MAX_WRAPPERS) {
      throw new InputError("too-many-wrappers", `This link is wrapped more than ${MAX_WRAPPERS} times. Distrust it.`);
    }
    target = layer.inner;
  }
  return wrappers.length > 0 ? { ...target, wrappers } : target;
}

function peel(outer: Target): { wrapper: Wrapper; inner: Target } | null {
  if (!outer.host) return null;
  const redirector = redirectorAt(outer.host, outer.resource);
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
    wrapper: { name: redirector.name, address, target: { ...outer, url: origin + kept, resource: kept } },
  };
}

function readCarried(url: string): Target | null {
  try {
    const target = parseUrl(refang(withoutInvisible(url).trim()));
    const leadsAway = target.host !== null || target.scheme !== "";
    return leadsAway ? { ...target, hidden: [...target.hidden, ...invisibleIn(url)] } : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
