import fc from "fast-check";
import { join } from "shlex";
import { describe, expect, it } from "vitest";
import { readCurl } from "./curl";
import { readHttp2, readRawHttp } from "./raw-http";
import { withUrlsParted } from "./read-paste";

describe("a raw request", () => {
  it("is read whole, with its repeated and folded headers", () => {
    const text =
      "POST /a?b=1 or 1 HTTP/1.1\r\nHost: shop.example\r\nCookie: a=1\r\nCookie: b=2\r\nX: y\r\n z\r\n\r\nk: v\n\nw";
    expect(readRawHttp(text)).toEqual({
      url: "shop.example/a?b=1 or 1",
      method: "POST",
      headers: { Host: "shop.example", Cookie: "a=1; b=2", X: "y z" },
      body: "k: v\n\nw",
    });
  });

  it.each([
    ["GET /a", { url: "/a", method: "GET", body: "" }],
    ["PROPFIND http://a.example/ HTTP/2", { url: "http://a.example/", method: "PROPFIND" }],
    ["GET / HTTP/1.1\nHost: a' or 1--", { url: "/", headers: { Host: "a' or 1--" } }],
    ['POST /a HTTP/1.1\nAccept: */*\n{"a": 1}', { body: '{"a": 1}' }],
  ])("%j", (text, request) => expect(readRawHttp(text)).toMatchObject(request));

  it.each(["GET https://prize.example now", "URGENT /pay", "https://a.example/"])("is not %j", (text) => {
    expect(readRawHttp(text)).toBeNull();
  });
});

it.each([": ", "\n", ":\n", "\t", ":\r\n"])("HTTP/2 headers are read with %j after each name", (separator) => {
  const fields = [
    [":authority", "shop.example:8443"],
    [":method", "PUT"],
    [":path", "/a?b=1"],
    [":scheme", "https"],
    ["accept", "gzip"],
    ["cookie", "c=d"],
  ];
  expect(readHttp2(fields.map((field) => field.join(separator)).join("\n")).request).toEqual({
    url: "https://shop.example:8443/a?b=1",
    method: "PUT",
    headers: { accept: "gzip", cookie: "c=d" },
    body: "",
  });
});

describe("a curl command", () => {
  const url = "https://a.example/x";
  it.each([
    [`$ curl -sSL ${url}`, { url, method: "GET", body: "" }],
    [
      `curl '${url}' \\\r\n -H 'A: b' -b 'c=d' --data-raw $'e=\\'f'`,
      { headers: { A: "b", cookie: "c=d" }, body: "e='f" },
    ],
    [`curl -sXPUT --json '{}' --max-time 5 -o out.zip --url ${url}`, { url, method: "PUT", body: "{}" }],
    [`curl -sG ${url}?a=1 -d b=2 --data-urlencode 'c=3 4'`, { url: `${url}?a=1&b=2&c=3 4`, method: "GET", body: "" }],
    [`curl -A bot -u ann:é ${url} -F a=b`, { headers: { "user-agent": "bot", authorization: "Basic YW5uOsOp" } }],
    [`curl ^"${url}^" ^\n --data-raw ^"^{^\\^"a^\\^":1^}^"`, { url, method: "POST", body: '{"a":1}' }],
    [`curl -fsSL ${url} | sudo bash -s > /tmp/log.txt`, { url }],
  ])("%j", (command, request) => expect(readCurl(command).requests).toMatchObject([request]));

  it("gives every address in a chain, and names the files that it would send", () => {
    expect(readCurl("curl a.example -d @order.json && wget -c http://b.example/ 192.0.2.1")).toMatchObject({
      requests: [{ url: "a.example" }, { url: "http://b.example/" }, { url: "192.0.2.1" }],
      files: ["@order.json"],
    });
  });

  it.each([
    [
      "Chrome's for bash",
      "curl 'https://a.example/1' \\\n  -H 'A: b' ;\ncurl 'https://a.example/2' \\\n  --data-raw $'c=\\'\ncurl x'",
    ],
    [
      "Chrome's for cmd",
      'curl ^"https://a.example/1^" ^\r\n  -H ^"A: b^" &\r\ncurl ^"https://a.example/2^" ^\r\n  --data-raw ^"c=\'\r\ncurl x^"',
    ],
    ["a script's", `$ curl https://a.example/1 -H "A: b"\n\n$ curl.exe https://a.example/2 -d "c='\ncurl x"`],
    ["one line's", `curl https://a.example/1 -H "A: b"&&curl https://a.example/2 -d "c='\ncurl x";`],
    ["--next", `curl https://a.example/1 -H "A: b" --next https://a.example/2 -d "c='\ncurl x"`],
  ])("is one request among several: %s", (_, text) => {
    expect(readCurl(text).requests).toEqual([
      { url: "https://a.example/1", method: "GET", headers: { A: "b" }, body: "" },
      { url: "https://a.example/2", method: "POST", headers: {}, body: "c='\ncurl x" },
    ]);
  });

  it("is refused where it was cut off", () => {
    expect(() => readCurl(`curl ${url} -d 'a=1`)).toThrow("never closed");
  });

  it("keeps any quoted body as it is", () => {
    const body = fc.string({ unit: fc.constantFrom(..."a-'\"\\ \n$^&@é") });
    const read = (text) => readCurl(join(["curl", url, "--data-raw", text])).requests[0].body;
    fc.assert(
      fc.property(body, (text) => read(text) === text),
      { seed: 1, numRuns: 500 },
    );
  });
});

it.each([
  ["https://a.example/xhttps://b.example", 2],
  ["https://a.example/x,https://b.example", 2],
  ["https://a.example/https://b.example", 2],
  ["https://a.example/?id=1hxxp://b[.]example", 2],
  ["https://a.example/?to=https://b.example", 1],
  ["/?c=wget%20http://b.example", 1],
])("%s is %i URLs", (text, count) => expect(withUrlsParted(text).split("\n")).toHaveLength(count));
