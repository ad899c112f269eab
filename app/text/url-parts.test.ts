import fc from "fast-check";
import { expect, test } from "vitest";
import { domainOf } from "@/lib/core/input/host";
import { readTarget } from "@/lib/core/input/read-target";
import { urlParts } from "./url-parts";

function partsOf(pasted: string) {
  const { url, host } = readTarget({ url: pasted });
  const parts = urlParts({ url, host, domain: host && domainOf(host) });
  return Object.fromEntries(Object.entries(parts).filter(([, text]) => text));
}

test.each([
  [
    "https://a.b.example.co.uk:8443/x/../y?q=1?2#top#more",
    {
      scheme: "https",
      subdomain: "a.b.",
      owner: "example.co.uk",
      port: "8443",
      path: "/x/../y",
      query: "q=1?2",
      fragment: "top#more",
    },
  ],
  [
    "https://bank.example:80@bad.example/",
    { scheme: "https", userinfo: "bank.example:***", owner: "bad.example", path: "/" },
  ],
  ["example.com/@someone:80", { owner: "example.com", path: "/@someone:80" }],
  ["tenant.github.io", { owner: "tenant.github.io" }],
  ["http://[2001:db8::1]:8080", { scheme: "http", owner: "[2001:db8::1]", port: "8080" }],
  ["/go?to=https://example.com", { path: "/go", query: "to=https://example.com" }],
  ["javascript:alert(1)", { scheme: "javascript", path: "alert(1)" }],
])("takes %s apart", (url, parts) => {
  expect(partsOf(url)).toEqual(parts);
});

test("agrees with the browser's parser on host, query and fragment", () => {
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (pasted) => {
      const { url, host } = readTarget({ url: pasted });
      const { subdomain, owner, query, fragment } = urlParts({ url, host, domain: domainOf(host!) });
      const parsed = new URL(url);
      expect([subdomain + owner, query.replaceAll("'", "%27"), fragment]).toEqual([
        parsed.hostname,
        parsed.search.slice(1),
        parsed.hash.slice(1),
      ]);
    }),
    { seed: 1 },
  );
});
