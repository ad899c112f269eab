import fc from "fast-check";
import { expect, test } from "vitest";
import { readAuthentication } from "./authentication";

const PASSED = "mx.example.org; spf=pass; dkim=pass; dmarc=pass";
const FAILED = "mx.example.org; spf=softfail; dkim=none; dmarc=fail";
const read = (values, mailServers?) =>
  readAuthentication(
    values.map((value) => ["authentication-results", value]),
    "shop.example",
    mailServers,
  );

test.each([
  ["the top header alone", [FAILED, PASSED], { spf: "fail", dkim: "none", dmarc: "fail" }],
  ["no other server's", ["mx.example.org; spf=none", "forged.example; dmarc=pass"], { spf: "none" }],
  [
    "the best of several signatures",
    ["mx.example.org; dmarc=pass", "mx.example.org; dkim=fail; dkim=pass"],
    { dmarc: "pass", dkim: "pass" },
  ],
  [
    "nothing in a comment or in quotes",
    ['mx.example.org; spf=fail (; spf=pass) smtp.mailfrom="a; dmarc=pass"@b.example'],
    { spf: "fail" },
  ],
  [
    "Microsoft's, which has no name",
    ["spf=Pass (sender IP is 192.0.2.1) smtp.mailfrom=shop.example; dkim=none;dmarc=fail action=none"],
    { spf: "pass", dkim: "none", dmarc: "fail" },
  ],
  [
    "Microsoft's encoded words",
    [`=?utf-8?B?${btoa("spf=fail; dmarc=fail action=oreject header.from=shop.example")}?=`],
    { spf: "fail", dmarc: "fail", policy: "reject" },
  ],
  [
    "iCloud's, one for each check",
    [
      "dmarc.icloud.com; dmarc=fail header.from=shop.example",
      "dkim-verifier.icloud.com; dkim=none",
      "spf.icloud.com; spf=softfail smtp.mailfrom=a@shop.example",
      PASSED,
    ],
    { spf: "fail", dkim: "none", dmarc: "fail" },
  ],
  [
    "a pass for another domain",
    ["mx.google.com; dkim=pass header.i=@bulk.example; spf=pass smtp.mailfrom=b@mail.shop.example"],
    { spf: "pass", dkim: "unaligned" },
  ],
  ["Google's policy", ["mx.google.com; dmarc=fail (p=QUARANTINE sp=NONE)"], { dmarc: "fail", policy: "quarantine" }],
  ["an error as no failure", ["mx.example.org; spf=permerror; dkim=temperror"], { spf: "none", dkim: "none" }],
  ["nothing where there is none", [], {}],
])("reads %s", (_, headers, results) => {
  expect(read(headers)).toEqual(results);
});

test("counts only the servers that the policy names, wherever they stand", () => {
  expect(read(["filter.other.example; dmarc=pass", FAILED], ["example.org"])).toMatchObject({ dmarc: "fail" });
  expect(read([PASSED], ["notexample.org"])).toEqual({});
});

test("nothing that a sender writes below the server's failure turns it into a pass", () => {
  const forged = fc.oneof(fc.string(), fc.constantFrom(PASSED, "dmarc=pass", "mx.example.org; dmarc=pass ("));
  fc.assert(
    fc.property(fc.array(forged), (below) => read([FAILED, ...below]).dmarc === "fail"),
    { seed: 1 },
  );
});
