/** The path that a browser would ask a host for, with `../` resolved, less any final slash. */
export function resolvedPath(resource: string): string {
  return new URL(`http://host${resource}`).pathname.replace(/\/$/, "");
}
