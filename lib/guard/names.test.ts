import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldOf, routeOf } from "./names";
import { pathPatternOf } from "./tune/patterns";

test.each([
  ["/shop/items?id=7", "/shop/items"],
  ["/api/v2/orders/1042/lineItems", "/api/v2/orders/*/lineItems"],
  ["/wp-admin/post.php", "/wp-admin/post.php"],
  ["/users/ann@example.org", "/users/*"],
  ["/reset-password/correcthorse", "/reset-password/*"],
  ["/", "/"],
])("the route of %s is %s", (url, route) => {
  expect(routeOf(url)).toBe(route);
});

test.each([
  ["/files/../../etc/passwd", "/files/**"],
  ["/ann/shop/src/main/.env", "/ann/shop/src/main/**"],
  ["/wp-config.php", "/**"],
])("where the path %s is the attack, it is %s", (url, route) => {
  expect(routeOf(url, true)).toBe(route);
});

test.each([
  ["cells[12].source", "cells[*].source"],
  ["wordpress_logged_in_8a3f0c", "wordpress_logged_in_*"],
  ["user[password][$ne]", "user[password][$ne]"],
  ["q1", "q1"],
  ["c2VjcmV0", "*"],
])("the field %s is logged as %s", (name, logged) => {
  expect(fieldOf(name)).toBe(logged);
});

test("no token survives in a route or a name", () => {
  const property = fc.property(fc.nat(), fc.constantFrom("hex", "base64url"), (seed, encoding) => {
    const token = createHash("md5").update(`${seed}`).digest(encoding);
    const logged = `${routeOf(`/view/${token}/edit`)} ${fieldOf(token)}`;
    for (let at = 0; at + 8 <= token.length; at++) expect(logged).not.toContain(token.slice(at, at + 8));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ["/ann/shop/issues/new", "/*/*/issues/new"],
  ["/ann/docs/issues/*/comments", "/*/*/issues/*/comments"],
  ["/ann/shop/_edit/main/src/app.js", "/*/*/_edit/**"],
  ["/api/contents/docs/plan.ipynb", "/api/contents/**"],
  ["/wp-json/wp/v2/posts/*", "/wp-json/wp/v2/posts/**"],
  ["/api/kernelspecs/pypy", "/api/kernelspecs/**"],
  ["/admin/shop/settings", "/*/*/settings"],
  ["/sparql", "/sparql"],
])("the routes like %s are %s", (route, pattern) => {
  expect(pathPatternOf(route, new Set(["admin"]))).toBe(pattern);
});
