import fc from "fast-check";
import { expect, test } from "vitest";
import { linesAsTheyCome } from "./lines";
import { answerTo, readQuestion } from "./protocol";

test.each([
  ["12 http://a.example/%7Eann/?q=%5B%2F%25%5D -", { channel: "12", url: "http://a.example/~ann/?q=[%2F%25]" }],
  ["0 a.example:443 -", { channel: "0", url: "https://a.example/" }],
  ["0 %5B2001:db8::1%5D:8443\r", { channel: "0", url: "https://[2001:db8::1]:8443/" }],
  ["192.0.2.1:443 -", { url: "https://192.0.2.1/" }],
  ["1 http://a.example:8080 -", { channel: "1", url: "http://a.example:8080" }],
  ["5", { channel: "5", url: "" }],
])("%j is read", (line, question) => {
  expect(readQuestion(line)).toEqual(question);
});

test("whatever is asked, and whatever a reason quotes, the answer is one line on its channel", () => {
  const text = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom(...'\n "%=\ud83d')),
  });
  const property = fc.property(fc.nat(), text, text, (channel, rest, message) => {
    const answer = answerTo(readQuestion(`${channel} ${rest}`), { error: { code: "not-a-url", message } }, 0.8);
    expect(answer).toMatch(new RegExp(`^${channel} OK log=error message=[\\w%.!~*'()-]+\\n$`));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("lines are the same however the chunks fall", async () => {
  const property = fc.asyncProperty(fc.array(fc.string({ unit: fc.constantFrom(..."ab \n") })), async (chunks) => {
    const lines = [];
    for await (const some of linesAsTheyCome([...chunks, "end"])) lines.push(...some);
    expect(lines).toEqual(`${chunks.join("")}end`.split("\n"));
  });
  await fc.assert(property, { seed: 1 });
});
