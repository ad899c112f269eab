import fc from "fast-check";
import { expect, test } from "vitest";
import { hopsOf } from "./hops";
import { readTarget } from "./read-target";
import { InputError, MAX_WRAPPERS } from "./target";

const hops = (url) => hopsOf(readTarget({ url }));
const others = (resource) =>
  hops(`https://site.example${resource}`)
    .slice(1)
    .map(({ role, target }) => `${role} ${target.host}`);
const base64 = (text) => Buffer.from(text).toString("base64url");

test.each([
  "/out?to=https://a.example/x",
  "/out?to=https%253A%252F%252Fa.example%252F&lang=en",
  "/out?x=1&amp;to=//a.example",
  "/out#https:\\\\good.example@a.example/",
  "/out?to=https%3A%2F%2Fgood.example%252F%40a.example",
  "/#/out?to=HTTPS://A.example",
  '/out?state={"back":"https:\\/\\/a.example\\/x"}',
  "/out?to=https\\u003a\\u002f\\u002fa.example",
  "/out/https%3A%2F%2Fa.example%2F/1",
  `/out?x=${base64("https://a.example/?q=1")}`,
  `/c/${base64("https://a.example")}/next`,
  `/out?u=a1${base64("https://a.example")}`,
  ...["", "1", "12"].map((id) => `/out?p=${base64(`{"id":"${id}","url":"https://a.example/"}`)}`),
  `/out?dest=${base64("a.example/x")}`,
  "/out?next=a.example",
  "/out?x=a.example%2Flogin",
  "/redirect/a.example/login",
  "/3s/a.example%2Flogin/Wx",
  "/s/AbCd?domain=a.example",
])("%s carries a link", (resource) => {
  expect(others(resource)).toEqual(["carried a.example"]);
});

test.each([
  "/collect?v=2&dl=https%3A%2F%2Fa.example%2F",
  "/pixel?page_url=https://a.example/",
  "/authorize?client_id=1&redirect_uri=https://a.example/cb",
])("%s passes an address along", (resource) => {
  expect(others(resource)).toEqual(["passed-along a.example"]);
});

test.each([
  "/a//b.example/c?x=1",
  "/search?q=a.example",
  "/get?url=report.zip",
  "/npm/socket.io/client.js",
  "/track?domain=a.example&app=com.example.app",
  "/authorize?next=http://localhost/",
])("%s carries none", (resource) => {
  expect(others(resource)).toEqual([]);
});

test("a carried link is unwrapped, and its own links are found", () => {
  const wrapped = `https://www.google.com/url?q=${encodeURIComponent("https://a.example/?to=https://b.example/")}&sa=D`;
  expect(others(`/out?to=${encodeURIComponent(wrapped)}`)).toEqual([
    "carried a.example",
    "wrapper www.google.com",
    "carried b.example",
  ]);
  expect(others("/web/2020/http://a.example/?next=http://b.example")).toEqual([
    "carried a.example",
    "carried b.example",
  ]);
});

test("a long list is no deep nesting, which is refused", () => {
  const list = Array.from({ length: 50 }, (_, index) => `https://a${index}.example/x`);
  expect(others(`/fetch?all=${list.join(",")}`)).toHaveLength(50);
  const nested = (depth) => `https://a.example/${"?u=https://a.example/".repeat(depth)}`;
  expect(hops(nested(MAX_WRAPPERS))).toHaveLength(MAX_WRAPPERS + 1);
  expect(() => hops(nested(MAX_WRAPPERS + 1))).toThrow(expect.objectContaining({ code: "too-many-wrappers" }));
});

test("a request without a host carries nobody anywhere", () => {
  expect(hops("/out?to=https://a.example/")).toHaveLength(1);
});

test("any resource gives hops whose fields lie in the URL, or an InputError", () => {
  const piece = fc.constantFrom(..."https:// a.example %2F %25 ? & = # / \\ aHR0c @ : , to é %".split(" "));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      try {
        const [link, ...rest] = hops(`https://site.example/${pieces.join("")}`);
        for (const { field } of rest) expect(link.target.url.slice(...field.span)).not.toBe("");
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 2, numRuns: 1000 },
  );
});
