import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requestParts } from "./parts";
import { normalize, WINDOW, withoutLongLigatures } from "./texts";

const seeded = { seed: 7, numRuns: 150 };
const parts = (resource, body = "") =>
  requestParts({ url: `https://shop.example${resource}`, host: "shop.example", resource, body });
const texts = (resource, body = "") => parts(resource, body).flatMap((part) => part.texts);
const summary = (resource, body = "") =>
  parts(resource, body).map(({ location, parameter, decoded }) => [location, parameter, decoded]);
const pieces = [...'%&#?=/\\{}[]":,*-+ ;\n\0é中\ud800', "%25", "%c0", "%u", "\\u{", "&#", "&lt;", "/*", "a", "41"];
const noise = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 120, size: "max" });
const padding = fc.lorem({ maxCount: 150, size: "max" });

describe("parts", () => {
  test("are the path and each field of query, fragment and body", () => {
    expect(summary("/a%20b?q=x+y&flag#tab=2", "note=1%2B1")).toEqual([
      ["path", null, "/a b"],
      ["query", "q", "x y"],
      ["query", null, "flag"],
      ["fragment", "tab", "2"],
      ["body", "note", "1+1"],
    ]);
  });

  test("know where they stand in the URL", () => {
    const url = "https://shop.example/a/?q=%27&r=2#top";
    expect(parts("/a/?q=%27&r=2#top").map(({ span }) => url.slice(...span))).toEqual(["/a", "q=%27", "r=2", "top"]);
  });

  test("are none for a bare host, but a bare path always has a text", () => {
    expect([...parts(""), ...parts("/")]).toEqual([]);
    expect(requestParts({ url: "/", host: null, resource: "/", body: "" })[0].texts).toEqual(["/"]);
  });

  test("need no text where they are plain words and numbers", () => {
    expect(texts("/p?utm_source=news-letter&v=1.2.3&id=9f8b7c6d5e4f&q=東京")).toEqual(["/p"]);
  });

  test("keep a payload whole across its own = and entities", () => {
    expect(summary("/?<img src=x onerror=f&#40;&rpar;>")[1]).toEqual(["query", null, "<img src=x onerror=f()>"]);
    expect(texts("/?u=admin'#")).toContain("u=admin'#");
  });

  test("name a JSON string by its path, and keep both of two equal keys", () => {
    const found = summary("/", '{"a":[1,{"b":"x\\"y"}],"a":"z","pw":{"$ne":null}}');
    expect(found).toContainEqual(["body", "a[1].b", 'x"y']);
    expect(found).toContainEqual(["body", "a", "z"]);
    expect(found).toContainEqual(["body", "pw.$ne", "pw[$ne]=null"]);
  });

  test("reach JSON inside a parameter", () => {
    const value = encodeURIComponent(JSON.stringify({ inner: JSON.stringify({ q: "<b>" }) }));
    expect(summary(`/?state=${value}`)).toContainEqual(["query", "state", "<b>"]);
  });

  test("reach the bottom of very deep JSON", () => {
    const body = `${'{"a":'.repeat(40_000)}"<b>"${"}".repeat(40_000)}`;
    expect(texts("/", body)).toEqual(["/", "a=<b>"]);
  });

  test("cover multipart fields and file names", () => {
    const section = (rest) => `--b1\r\nContent-Disposition: form-data; name=${rest}\r\n`;
    const body = `${section('"q"\r\n\r\na&b')}${section('"f"; filename="../x"\r\n\r\nhi')}--b1--`;
    expect(summary("/", body)).toContainEqual(["body", "q", "a&b"]);
    expect(summary("/", body)).toContainEqual(["body", "f", "hi"]);
    expect(texts("/", body).join()).toContain('filename="../x"');
  });
});

describe("headers", () => {
  const inHeaders = (headers) =>
    requestParts({ url: "https://shop.example", host: "shop.example", resource: "", body: "", headers });

  test("and cookies are parts by name, and a ; that starts no cookie stays in its value", () => {
    const found = inHeaders({ "X-Note": "a%20b", COOKIE: 'k=1; ls -l;j=%7B%22x%22%3A"<"}; bare' });
    expect(found.map(({ location, parameter, decoded }) => [location, parameter, decoded])).toEqual([
      ["header", "x-note", "a b"],
      ["cookie", "k", "1; ls -l"],
      ["cookie", "j", '{"x":"<"}; bare'],
    ]);
  });

  test("give a value the texts that it has in a query", () => {
    const property = fc.property(noise, (value) => {
      const encoded = encodeURIComponent(value.toWellFormed());
      const inQuery = texts(`/?k=${encoded}`).slice(1);
      expect(inHeaders({ k: encoded }).flatMap((part) => part.texts)).toEqual(inQuery);
      expect(inHeaders({ Cookie: `k=${encoded}` }).flatMap((part) => part.texts)).toEqual(inQuery);
    });
    fc.assert(property, seeded);
  });
});

describe("base64 and hex", () => {
  const payload = "<i x=?>>>??~~>";
  const pack = (text, encoding = "base64") => Buffer.from(text).toString(encoding);

  test.each([
    ["escaped", `/?v=${encodeURIComponent(pack(payload))}`],
    ["with a bare +", `/?v=${pack(payload)}`],
    ["for URLs", `/?v=${pack(payload, "base64url")}`],
    ["as hex", `/?v=0x${pack(payload, "hex")}`],
    ["in a path", `/view/${pack(payload, "base64url")}/full`],
    ["after a prefix", `/?v=id_${pack("<i x=?> and on")}`],
    ["twice over", `/?v=${pack(pack(payload), "base64url")}`],
    ["in a token's JSON", `/?v=e30.${pack(JSON.stringify({ sub: payload }), "base64url")}.c2ln`],
    ["after a stray byte", `/?v=${pack(Buffer.from(`\xff${payload}`, "latin1"), "base64url")}`],
    ["as a whole body", "/", pack(payload)],
    ["in lines", "/", JSON.stringify({ v: pack(payload).replace(/.{6}/g, "$&\r\n") })],
    ["in XML", "/", `<a>${pack(payload)}</a>`],
  ])("are opened: %s", (_, resource, body) => {
    expect(texts(resource, body).join()).toContain("<i x=?>");
  });

  test("stay shut where they hold random bytes, unless those are a serialised object", () => {
    const property = fc.property(fc.integer(), fc.constantFrom("hex", "base64url"), (seed, encoding) => {
      const bytes = createHash("sha256").update(String(seed)).digest();
      expect(parts(`/?v=${pack(bytes, encoding)}`).at(-1).decoded).toBe(pack(bytes, encoding));
      const object = Buffer.concat([Buffer.from("aced0005", "hex"), bytes]);
      expect(parts(`/?v=${pack(object, encoding)}`)[2].decoded).toBe(object.toString());
    });
    fc.assert(property, { ...seeded, numRuns: 20 });
  });
});

test("lines of JSON are split, and a bare command is read", () => {
  expect(texts("/?run=whoami&tab=help", '{"a":1}\n{"b":"<"}\n')).toEqual(["/", "run=whoami", "b=<"]);
});

test("a deep climb is read alone too, unless it leads to node_modules", () => {
  expect(texts("/?a=x/../../../../src/a.ts")).toContain("../../../");
  expect(texts("/?a=../../../../node_modules/a.js&b=../../c")).not.toContain("../../../");
});

test("a bundle of the first revision gets none of that", () => {
  const resource = "/?run=id&v=PGkgeD0xPg&j=%257B%2522a%2522:1%257D&l=\ufdfa";
  const found = requestParts({ url: resource, host: null, resource, body: '{"a":1}\n{"b":2}' }, {});
  expect(found.flatMap((part) => part.texts)).toEqual(["/", 'j={"a":0}', "l=ж ж ж ж", '{"a":0}\n{"b":0}']);
});

describe.each([
  ["%c0%ae", "%c0%af"],
  ["%C0%2E", "/"],
  [".", "%c1%9c"],
  ["%e0%80%ae", "\\"],
  [".", "%f0%80%80%af"],
  ["%f8%80%80%80%ae", "%fc%80%80%80%80%af"],
  ["%25c0%25ae", "%252f"],
  ["\\xc0\\xae", "/"],
  ["%c0%6e", "%c1%5c"],
  ["%c0%ee", "%c0%ef"],
  [".", "%e0%80%ef"],
  ["%25%63%30%25%61%65", "/"],
])("one climb spelled with %s and %s", (dot, slash) => {
  const climb = `${dot}${dot}${slash}logo.png`;
  const sent = [
    { resource: `/img/${climb}` },
    { resource: `/?f=${climb}` },
    { body: JSON.stringify({ f: climb }) },
    { headers: { Cookie: `f=${climb}` } },
    { headers: { "X-File": climb } },
  ].map((each) => ({ url: "", host: null, resource: "/", body: "", ...each }));
  const isDeep = (revision) => (target) =>
    requestParts(target, revision).some((part) => part.texts.includes("../../../"));

  test("is read as a deep one wherever it stands", () => expect(sent.filter(isDeep(undefined))).toEqual(sent));
  test("but not by an older bundle", () => expect(sent.filter(isDeep({ partsRevision: 2 }))).toEqual([]));
});

test("so is one in JSON in a query", () => {
  expect(texts('/?f={"name":"..%c0%aflogo.png"}')).toContain("../../../");
});

test("a command on a secret file is also read alone, and a mention of one is not", () => {
  expect(texts("/?q=see+a.txt+|+grep+-v+x+/etc/shadow+and+so+on")).toContain("| grep -v x /etc/shadow");
  expect(texts("/?q=ann+is+in+/etc/passwd;+bob+is+not")).toHaveLength(2);
});

test("a plain climb, and GBK that only decodes as one, are not", () => {
  expect(texts("/?a=..%2flogo.png&b=%b5%c8...%c0%ef&c=%c0%ae")).not.toContain("../../../");
});

test("no character but a fraction is read as more characters than it has bytes", () => {
  const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  const longer = characters.filter((character) => {
    const spelled = withoutLongLigatures(character).normalize("NFKC");
    return spelled.length > 2 && normalize(spelled).length > Buffer.byteLength(character);
  });
  expect(longer).toEqual(["¼", "½", "¾"]);
});

test.each([
  ["%25252e%25252e%25252f~", "../~"],
  ["%25%33%43b", "<b"],
  ["%c0%ae%e0%80%ae%c1%9c", "..\\"],
  ["%u003cb\\u003e\\x27\\u{22}", "<b>'\""],
  ["%26lt%3Bb%26%23x3e%3B", "<b>"],
  ["%EF%BC%9Cb%EF%BC%9E", "<b>"],
  ["100%+%zz%", "0% %zz%"],
  ["Привет,+Zoë%0D%0A%09x%00", "ж, zoé\nx␀"],
  ["1+UNION/*any*/SELECT/*!50000user*/--x%0A()", "0 union select user ()"],
])("%s is read as %j", (value, text) => {
  expect(texts(`/?q=${value}`)).toContain(`q=${text}`);
});

describe("for any input", () => {
  test("texts fit a window, in a small alphabet, and spans lie in the URL", () => {
    const property = fc.property(noise, noise, (rest, body) => {
      for (const part of parts(`/${rest}`, body)) {
        for (const text of part.texts) expect(text).toMatch(new RegExp(`^[ -@[-~\n§éж¤’␀\ufffd]{1,${WINDOW}}$`));
        if (part.span) expect(part.span[1]).toBeLessThanOrEqual(`https://shop.example/${rest}`.length);
      }
    });
    fc.assert(property, seeded);
  });

  test("a final slash changes nothing", () => {
    const property = fc.property(noise, (rest) => {
      expect(texts(`/${rest}/`)).toEqual(texts(`/${rest}`));
    });
    fc.assert(property, seeded);
  });

  test("a payload stands whole in some text, wherever it is and however it is padded", () => {
    const payload = "<svg onload=go()>";
    const property = fc.property(padding, padding, fc.jsonValue({ maxDepth: 2 }), (before, after, other) => {
      const padded = `${before}${payload}${after}`;
      const encoded = encodeURIComponent(padded);
      for (const [resource, body] of [
        [`/${encoded}`],
        [`/?a=1&q=${encoded}`],
        [`/?${encoded}=1`],
        [`/#/view?q=${encoded}`],
        ["/", `a=1&q=${encoded}`],
        ["/", JSON.stringify([other, { deep: [padded] }])],
        ["/", JSON.stringify({ other, [padded]: {} })],
      ]) {
        expect(texts(resource, body).some((text) => text.includes(payload))).toBe(true);
      }
    });
    fc.assert(property, { ...seeded, numRuns: 40 });
  });
});
