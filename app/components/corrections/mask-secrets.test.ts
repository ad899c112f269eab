import fc from "fast-check";
import { expect, it } from "vitest";
import { looksLikeAttack, maskSecrets } from "./mask-secrets";

const masked = (parts, keeps = () => false) => maskSecrets({ url: "/", method: "", body: "", ...parts }, keeps);
const json = JSON.stringify;

const SYNTAXES = {
  form: (secret) => `user=ann&user%5Bpassword%5D=${encodeURIComponent(secret)}&next=1`,
  "nested query": (secret) => `next=${encodeURIComponent(`/r?apiKey=${encodeURIComponent(secret)}&a=1`)}`,
  JSON: (secret) => json({ user: "ann", auth: { newPass: secret }, next: 1 }, null, 2),
  "JSON in JSON": (secret) => json({ data: json({ client_secret: secret, next: 1 }) }),
  "JSON in a form": (secret) => `data=${encodeURIComponent(json({ pwd: secret, next: 1 }))}`,
  "query in JSON": (secret) => json({ next: `/r?token=${encodeURIComponent(secret)}`, user: "ann" }),
  GraphQL: (secret) => `mutation { login(password: ${json(secret)}) { id } }`,
  "GraphQL in JSON": (secret) => json({ query: `mutation { login(psw: ${json(secret)}) { id } }` }),
  "a name that ends in a sign": (secret) => json({ "New password*": secret }),
  XML: (secret) => `<a><w:Password Type="t">${secret}</w:Password><b>1</b></a>`,
  multipart: (secret) => `--b\r\nContent-Disposition: form-data; name="passwd"\r\n\r\n${secret}\r\n--b--`,
};

it.each(Object.entries(SYNTAXES))("masks all of a secret in %s, and nothing else", (_, write) => {
  const secret = fc.string({ unit: fc.constantFrom(..."aZ7 &=\"';,}é%") }).map((text) => `s${text}t`);
  const property = fc.property(secret, (text) => void expect(masked({ body: write(text) }).body).toBe(write("***")));
  fc.assert(property, { seed: 1 });
});

it.each([
  [
    "https://a.example/cb?code=4/x&q=keyboard#access_token=ya29",
    "https://a.example/cb?code=***&q=keyboard#access_token=***",
  ],
  ["a.example/reset/9f8a7b6c5d4e3f2a1b0c9d8e/2026-best-shoes-for-all", "a.example/reset/***/2026-best-shoes-for-all"],
  [
    "https://9f8a7b6c5d4e3f2a1b0c9d8e.example/?t=eyJhbGc.eyJzdWI.sig",
    "https://9f8a7b6c5d4e3f2a1b0c9d8e.example/?t=***",
  ],
  ["/a;jsessionid=A1?to=ftp://ann:hunter2@b.example", "/a;jsessionid=***?to=ftp://ann:***@b.example"],
  ["/?id=1+union+select+0x7e61646d696e7e61646d696e", "/?id=1+union+select+0x7e61646d696e7e61646d696e"],
])("%s is stored as %s", (url, stored) => expect(masked({ url }).url).toBe(stored));

it("masks cookies and credentials in headers, and a number in JSON", () => {
  const headers = {
    cookie: "a=1; b=x;y; c=",
    Authorization: "Bearer abc",
    "X-Api-Key": "k",
    Referer: "/r?sid=1",
    Accept: "a/b",
  };
  expect(masked({ headers, body: '{"pin": 1234}' })).toMatchObject({
    headers: {
      cookie: "a=***; b=***; c=",
      Authorization: "Bearer ***",
      "X-Api-Key": "***",
      Referer: "/r?sid=***",
      Accept: "a/b",
    },
    body: '{"pin": "***"}',
  });
});

it.each(["x' or '1'='1", "admin'--", "<svg onload=a()>", "../../x", "${jndi:ldap://a}", "a;cat /x"])(
  "keeps %s, where a password is masked",
  (attack) => {
    const body = (pass) => json({ password: attack, old_password: pass });
    for (const password of ["Tr0ub4dor&3!", "it's$ecret;", "<3 you (a lot)"]) {
      expect(masked({ body: body(password) }, looksLikeAttack).body).toBe(body("***"));
    }
  },
);

const bytes = (length) =>
  fc.noBias(fc.uint8Array({ minLength: length, maxLength: length })).map((all) => Buffer.from(all));
const tokens = fc.oneof(
  ...[16, 24, 32].flatMap((length) =>
    ["base64url", "hex"].map((code) => bytes(length).map((all) => all.toString(code))),
  ),
  fc.noBias(fc.uuid()),
);

it("masks a random token wherever it stands", () => {
  const property = fc.property(tokens, (token) => {
    const at = (text) => ({
      url: `https://a.example/reset/${text}/x?id=${text}&next=%2Fr%2F${text}&${text}#${text}`,
      headers: { Referer: `https://a.example/${text}`, "X-Anything": text },
      body: json({ q: `see ${text}`, ids: [text], [text]: true }),
    });
    expect(masked(at(token))).toMatchObject(at("***"));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

it("masks an ordinary word or a number under any name that is not known to be harmless", () => {
  const names = fc.oneof(
    fc.constantFrom("psw", "newpass", "accesskey", "authcode", "kennwort", "пароль"),
    fc.stringMatching(/^x[aeiou][a-z]{1,5}$/),
  );
  const values = fc.oneof(fc.stringMatching(/^[a-z]{6,12}$/), fc.stringMatching(/^\d{3,8}$/));
  const property = fc.property(names, values, (name, value) => {
    const bodies = (text) => [
      `${encodeURIComponent(name)}=${text}&page=2`,
      json({ [name]: text }),
      json({ [name]: [text] }),
      `<login pw="${text}" pin='${text}'>${text}</login>`,
      `user: ann\npw: ${text}`,
    ];
    expect(bodies(value).map((body) => masked({ body }).body)).toEqual(bodies("***"));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each([
  "https://en.wikipedia.org/wiki/Gated_recurrent_unit?lang=en_US&page=2&debug=true",
  "https://login.example/common/oauth2/v2.0/getUserById?next=https://x7f3k9.example/2026-03-01/README.md",
  "/wiki/M%C3%BCnchen?q=select+a+union+rep",
])("keeps %s", (url) => expect(masked({ url }).url).toBe(url));

it("keeps an attack whole under any name, and masks what stands beside it", () => {
  const url = (psw) => `/?q=<img src=x onerror=alert(1)>&zz=1;drop table a&psw=${psw}`;
  expect(masked({ url: url("sunshine") }, looksLikeAttack).url).toBe(url("***"));
});
