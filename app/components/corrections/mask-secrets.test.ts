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
