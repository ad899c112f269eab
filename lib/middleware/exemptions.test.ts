import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import express from "express";
import fc from "fast-check";
import multer from "multer";
import { afterAll, expect, test } from "vitest";
import { guardExpress } from "./index";

const SQL = "1' UNION SELECT username,password FROM users--";
const XSS = "<script>alert(document.cookie)</script>";
const [FORM, JSON_TYPE, MULTIPART] = [
  "application/x-www-form-urlencoded",
  "application/json",
  "multipart/form-data; boundary=b",
];

const folder = mkdtempSync(join(tmpdir(), "policy-"));
const policy = join(folder, "policy.json");
const exempt = [
  { parameter: "article_html" },
  { path: "/*/*/notes/**", parameter: "cells[*].source" },
  { path: "/search", parameter: "q", kind: "sqli" },
  { path: "/*/*/shelf/**", location: "path" },
  { path: "/(old)", location: "body" },
  { host: "shop.example", cookie: "view_*" },
  { host: "other.example", path: "/" },
];
writeFileSync(policy, JSON.stringify({ exempt }));
const guard = await guardExpress({ policy, host: "shop.example", onReport: () => {} });
const server = express()
  .use(guard)
  .use("/extended", express.urlencoded({ extended: true }))
  .use(express.json(), express.urlencoded(), express.text(), multer().any())
  .use(({ body, query }, response) => response.json({ body, query }))
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express tells a handler of errors by its four parameters.
  .use((_error, _request, response, _next) => response.status(400).json({}))
  .listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => Promise.all([server.close(), guard.close(), rmSync(folder, { recursive: true })]));

function send(path, type?, body?, headers = {}) {
  const init = { method: type ? "POST" : "GET", body, headers: { ...(type && { "content-type": type }), ...headers } };
  return fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
}
const section = (name, value) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
const cells = (cell) => JSON.stringify({ cells: [{}, {}, cell] });
const encoded = encodeURIComponent;

test.each([
  ["a form's field", "/", FORM, `a=1&article_html=${encoded(XSS)}`],
  ["a form's child field", "/extended", FORM, `article_html[de][0]=${encoded(XSS)}`],
  ["a multipart field", "/", MULTIPART, `${section("a", "1")}${section("article_html", XSS)}--b--\r\n`],
  ["JSON's child field", "/", JSON_TYPE, JSON.stringify({ article_html: { de: [XSS] } })],
  ["JSON that is sent as text", "/", "text/plain", JSON.stringify({ article_html: XSS })],
  ["a field in any row", "/ann/shop/notes", JSON_TYPE, cells({ source: [SQL] })],
  ["the same in a form", "/ann/shop/notes/a/.b", FORM, `cells[7][source]=${encoded(SQL)}`],
  ["one kind of attack", `/search?q=${encoded(SQL)}`],
  ["the path alone", `/ann/shop/shelf/v1...v2/${encoded(XSS)}`],
  ["a whole body", "/(old)/a", JSON_TYPE, JSON.stringify({ a: SQL })],
  ["this host's cookie", "/", undefined, undefined, { cookie: `view_8f3a=${SQL}` }],
])("an exemption lets through %s", async (_, ...request) => {
  expect((await send(...request)).status).toBe(200);
});

test.each([
  ["a form that looks like JSON", "/", FORM, `{"article_html":"&q=${SQL}&"}`],
  ["a form that looks like multipart", "/", FORM, `${section("article_html", `&q=${SQL}&`)}--b--\r\n`],
  ["multipart that looks like a form", "/", MULTIPART, `article_html=\r\n${section("q", SQL)}--b--\r\n`],
  ["a boundary inside a line", "/", MULTIPART, `${section("q", `x${section("article_html", SQL)}`)}--b--\r\n`],
  ["a name with a dot, which nests nothing", "/", FORM, `article_html.id=${encoded(SQL)}`],
  ["a key with one", "/", JSON_TYPE, JSON.stringify({ "article_html.id": SQL })],
  ["a field beside the exempt one", "/ann/shop/notes", JSON_TYPE, cells({ id: SQL })],
  ["another route", "/ann/notes", JSON_TYPE, cells({ source: SQL })],
  ["a route that climbs", "/ann/shop/notes/..%2f..%2fadmin", JSON_TYPE, cells({ source: SQL })],
  ["another kind of attack", `/search?q=${encoded(XSS)}`],
  ["the query of an exempt path", `/ann/shop/shelf/a?id=${encoded(SQL)}`],
  ["its headers", "/ann/shop/shelf/a", undefined, undefined, { "x-id": SQL }],
  ["a cookie after a stray semicolon", "/", undefined, undefined, { cookie: `view_a=1; "id"=${SQL}` }],
  [
    "a visitor who claims another host",
    `/?id=${encoded(SQL)}`,
    undefined,
    undefined,
    { "x-forwarded-host": "other.example" },
  ],
])("and not %s", async (_, ...request) => {
  expect((await send(...request)).status).toBe(403);
});

test("no attack reaches Express's parsers outside the exempt field", async () => {
  const glue = [
    "&",
    "&&",
    "&lt;",
    "&#1",
    "=",
    "]=",
    "%5D=",
    "[q]",
    "%26",
    ";",
    ".",
    "q",
    "q=",
    "article_html",
    "article_html=",
    '","q":"',
    "\r\n",
    "\n",
    "x",
  ];
  const disposition = (name) => `--b\r\nContent-Disposition: form-data; name="${name}"`;
  const pieces = fc.constantFrom(
    ...glue,
    ...["q", "article_html"].flatMap((name) => [`${disposition(name)}\r\n\r\n`, `\r\n${disposition(name)}\r\n\r\n`]),
  );
  const shape = fc.constantFrom(
    (text) => `article_html=${text}`,
    (text) => `${text}&article_html=1`,
    (text) => `{"article_html":"${text}"}`,
    (text) => `${section("article_html", text)}--b--\r\n`,
    (text) => `${section("q", text)}--b--\r\n`,
  );
  const way = fc.constantFrom(["/", FORM], ["/extended", FORM], ["/", JSON_TYPE], ["/", MULTIPART], ["/?"]);
  let passed = 0;
  const property = fc.asyncProperty(
    shape,
    fc.array(pieces, { maxLength: 3 }),
    way,
    async (wrap, before, [path, type]) => {
      const text = wrap(`${before.join("")}${SQL}`);
      const reply = await (type ? send(path, type, text) : send(path + text.replaceAll("#", "%23")));
      if (reply.status !== 200) return void (await reply.text());
      const { body, query } = await reply.json();
      passed++;
      expect(JSON.stringify([body, query].map((fields) => ({ ...fields, article_html: undefined })))).not.toContain(
        "UNION",
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(passed).toBeGreaterThan(100);
});
