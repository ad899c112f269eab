import type { Result } from "@/lib/verdict/result";

export interface UrlParts {
  scheme: string;
  /** What stands before the owner in the host, with its final dot. */
  subdomain: string;
  /** The registrable domain, or else the whole host. */
  owner: string;
  port: string;
  path: string;
  query: string;
  fragment: string;
}

/** Takes a judged URL apart as written: `new URL()` would resolve the `../` that an analyst needs to see. */
export function urlParts({ url, host, domain }: Pick<Result, "url" | "host" | "domain">): UrlParts {
  const [origin = "", scheme = "", port = ""] =
    host === null ? [] : /^(?:([a-z][a-z\d+.-]*):\/\/)?[^/\\?#]*?(?::(\d+))?(?=[/\\?#]|$)/i.exec(url)!;
  const [, path, query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(url.slice(origin.length))!;
  const ownerStart = host && domain ? Math.max(host.lastIndexOf(domain), 0) : 0;
  return {
    scheme,
    subdomain: host?.slice(0, ownerStart) ?? "",
    owner: host?.slice(ownerStart) ?? "",
    port,
    path,
    query,
    fragment,
  };
}
