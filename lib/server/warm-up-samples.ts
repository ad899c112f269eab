// Made-up traffic that takes the usual ways through the code. What is said of it is thrown away.
import { hashText } from "../core/hash";
import type { Submission } from "../core/input/target";

const WORDS = "news garden login secure my-account static img 2027 v2 paypal update k3x9qz7t books help app".split(" ");
const ENDINGS = "com org top co.uk github.io de xyz google.com wikipedia.org".split(" ");
const SENTENCES = [
  "Thanks for the notes, I will look at config.yaml on Monday at 10:30.",
  "Your account is on hold. Verify your password within 24 hours, or pay $1,250.00.",
  "Grüße aus Köln – wir freuen uns auf Ihren Besuch’ € 20.",
  "> On Tue, 5 Jan 2027, ann@mail.example wrote:",
  "Read more at www.example.org, or reply to this_message_ today!",
];

/** The same for each number, and another for the next. */
function picker(number: number): <Choice>(choices: Choice[]) => Choice {
  let count = 0;
  return (choices) => choices[hashText(`${number} ${count++}`) % choices.length];
}

function partsOf(number: number): { host: string; resource: string } {
  const pick = picker(number);
  const word = (): string => pick(WORDS);
  const token = btoa(String(Math.sin(number))).replaceAll("=", "");
  const path = pick(["", word(), `${word()}/${word()}-${number}.html`, `${word()}/${token}/${word()}.js`]);
  const query = pick([
    "",
    "",
    `?id=${number}&ref=${word()}&t=${token}`,
    `?q=${word()}+%27${word()}%27&url=https%3A%2F%2F${word()}.example.com%2F${word()}`,
    `?d=${encodeURIComponent(JSON.stringify({ [word()]: [number, `${word()} é`] }))}#${word()}`,
  ]);
  const name = pick([`${word()}${word()}.`, `${word()}-${number}.`, "www.", `${word()}.${word()}.`]);
  return { host: name + pick(ENDINGS), resource: `/${path}${query}` };
}

export function sampleLink(number: number): Submission {
  const { host, resource } = partsOf(number);
  return { url: `${picker(-number)(["https://", "http://", ""])}${host}${resource}` };
}

export function sampleRequest(number: number): Submission {
  const headers = { accept: "text/html,*/*;q=0.8", referer: sampleLink(-number).url, cookie: `id=${number}; a=b.c` };
  return { url: partsOf(number).resource, method: "GET", headers: number % 2 ? headers : {}, guardedHost: undefined };
}

export function sampleMail(number: number): Buffer {
  const pick = picker(number);
  const lines = Array.from({ length: pick([1, 3, 6]) }, (_, at) => ({
    words: `${pick(SENTENCES)} ${pick(SENTENCES)}`,
    url: `https://${Object.values(partsOf(10 * number + at)).join("")}`,
  }));
  const text = lines.map(({ words, url }) => `${words}\n${url}\n`).join("\n");
  const rows = lines.map(
    ({ words, url }) =>
      `<tr><td class="a" style="padding:${pick([0, 8])}px; color:#333" bgcolor=white><p><b>${words}</b>&nbsp;<br></p>
      <a href="${url.replaceAll("&", "&amp;")}">${pick(["Open", url, '<img src="https://a.example/a.png" alt="Logo">'])}</a></td><td></td></tr>`,
  );
  const html = `<!DOCTYPE html><html><head><style>.a{font-size:14px}</style></head><body><!-- a --><table>${rows.join("\n")}</table></body></html>`;
  const part = (type: string, content: string): string =>
    `Content-Type: text/${type}; charset="utf-8"\nContent-Transfer-Encoding: ${pick([
      `8bit\n\n${content}`,
      `quoted-printable\n\n${content.replaceAll("=", "=3D").replaceAll("><", ">=\n<")}`,
      `base64\n\n${Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n")}`,
    ])}\n`;
  const { host } = partsOf(number);
  return Buffer.from(
    [
      `Received: from ${host} ([192.0.2.1])\n\tby mx.example.org; Tue, 5 Jan 2027 09:00:00 +0000`,
      `Authentication-Results: mx.example.org; spf=${pick(["pass", "fail"])} smtp.mailfrom=${host}; dkim=pass header.d=${host}`,
      `From: ${pick(['"Ann Lee"', "Support Team", "=?utf-8?Q?K=C3=B6ln?="])} <${pick(WORDS)}@${host}>`,
      `${pick(["Reply-To", "Cc"])}: ann@gmail.com\nTo: reader@example.org\nSubject: ${pick(SENTENCES)}`,
      `Date: Tue, 5 Jan 2027 09:00:00 +0000\nMessage-ID: <${number}@${host}>\nMIME-Version: 1.0`,
      pick([
        part("plain", text),
        part("html", html),
        `Content-Type: multipart/alternative; boundary="b"\n\n--b\n${part("plain", text)}--b\n${part("html", html)}--b--\n`,
      ]),
    ].join("\n"),
  );
}
