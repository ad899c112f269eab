import type { Result } from "@/lib/core/verdict/result";

export interface UrlParts {
  scheme: string;
  userinfo: string;
  /** What stands before the owner in the host, with its final dot. */
  subdomain: string;
  /** The registrable domain, or else the whole host. */
  owner: string;
  port: string;
  path: string;
  query: string;
  fragment: string;
}

const ORIGIN = /^(?:([a-z]+):\/\/)?(?:([^/?#]*)@)?[^/\\?#]*?(?::(\d+))?(?=[/\\?#]|$)/;
/** As in `javascript:` and `data:`. */
const BARE_SCHEME = /^([a-z]+):/;

/** Takes a judged URL apart as written: `new URL()` would resolve the `../` that an analyst needs to see. */
export function urlParts({ url, host, domain }: Pick<Result, "url" | "host" | "domain">): UrlParts {
  const [origin = "", scheme = "", userinfo = "", port = ""] = (host ? ORIGIN : BARE_SCHEME).exec(url) ?? [];
  const [, path, query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(url.slice(origin.length))!;
  const ownerStart = host && domain ? host.length - domain.length : 0;
  return {
    scheme,
    userinfo,
    subdomain: host?.slice(0, ownerStart) ?? "",
    owner: host?.slice(ownerStart) ?? "",
    port,
    path,
    query,
    fragment,
  };
}
