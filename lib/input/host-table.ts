import { hostAndParents, withoutWww } from "./domain";

/** Finds what is listed for a host, under its own name or under `*.` before it or a parent. `www.` is ignored. */
export class HostTable<Value> {
  private readonly byPattern = new Map<string, Value[]>();
  /** Nearly every host is in no table, and its last two labels tell so with one look-up. */
  private readonly tails = new Set<string>();

  /** Each row starts with its hosts, separated by white space. */
  constructor(rows: [hosts: string, value: Value][]) {
    for (const [hosts, value] of rows) {
      for (const pattern of hosts.split(/\s+/)) {
        this.byPattern.set(pattern, [...(this.byPattern.get(pattern) ?? []), value]);
        this.tails.add(tailOf(pattern));
      }
    }
  }

  at(host: string): Value[] {
    if (!this.tails.has(tailOf(host))) return [];
    const patterns = [withoutWww(host), ...hostAndParents(host).map((name) => `*.${name}`)];
    return patterns.flatMap((pattern) => this.byPattern.get(pattern) ?? []);
  }
}

function tailOf(host: string): string {
  return host.slice(host.lastIndexOf(".", host.lastIndexOf(".") - 1) + 1);
}
