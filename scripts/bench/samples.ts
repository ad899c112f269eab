import { escapeAttribute } from "entities";
import type { Attachment } from "./mail-supply";
import { inGroups } from "./report";

export interface Samples {
  urls: string[];
  mails: Buffer[];
  attachments: Attachment[];
}

const LINKS_A_MAIL = 10;
const PARAGRAPH = "Here is what the team has been working on this month, with a few things that you may have missed. ";

/** What a browser sends with each request. The cookie is each visitor's own. */
export function browserHeaders(visitor: number): Record<string, string> {
  return {
    "User-Agent": `Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36`,
    Accept: "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8",
    "Accept-Language": "en-GB,en;q=0.9",
    "Accept-Encoding": "gzip, deflate, br",
    Referer: "https://shop.example/catalogue/garden",
    Cookie: `session=${btoa(String(Math.sin(visitor)))}; _ga=GA1.2.${visitor}.1700000000; theme=dark`,
  };
}

/** The path and query of a URL, as a request line holds them. */
export function resourceOf(url: string): string {
  const parsed = URL.parse(url.includes("://") ? url : `http://${url}`);
  return parsed?.host ? (parsed.pathname || "/") + parsed.search : "/";
}

/** Newsletters, for want of real mail. Each has its links in a text part and in a quoted-printable HTML part. */
export function mailsOf(urls: string[]): Buffer[] {
  return inGroups(urls, LINKS_A_MAIL).map((own, number) => {
    const links = own.map((url) => (url.includes("://") ? url : `http://${url}`));
    const rows = links.map(
      (url) =>
        `<tr><td style="padding:8px;font-family:Arial,sans-serif"><p>${PARAGRAPH.repeat(2)}</p><a href="${escapeAttribute(url)}">Read more</a></td></tr>`,
    );
    const html = `<html><body><table>${rows.join("")}</table></body></html>`.replaceAll("=", "=3D");
    const lines = [
      `From: News <news@sender${number % 50}.example>\nTo: reader@example.org\nSubject: Issue ${number}`,
      'Date: Mon, 4 Jan 2027 09:00:00 +0000\nMIME-Version: 1.0\nContent-Type: multipart/alternative; boundary="part"\n',
      `--part\nContent-Type: text/plain; charset=utf-8\n\n${links.map((url) => `${PARAGRAPH}\n${url}\n`).join("\n")}`,
      "--part\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n",
      html.replace(/(?:=3D|[^=]){1,72}/g, "$&=\n"),
      "--part--\n",
    ];
    return Buffer.from(lines.join("\n"));
  });
}
