import type { RequestListener } from "node:http";

export const HONEST = "http://garden-club.example";
export const MALICIOUS = "http://paypal.com.account-verify.example";
/** The regression is in doubt of this one, so the network is asked. */
export const DOUBTED = "http://paypa1.example";
export const SUSPICIOUS = "http://paypal.com@garden-club.example";

// A target in a page's own address would be judged as a link that it carries, so they are written here.
const TARGET = `${MALICIOUS}/signin`;
const REDIRECTS: Record<string, string> = { "/moved": TARGET, "/moved-file": `${MALICIOUS}/file` };
const PAGES: Record<string, string> = {
  "/links": `<a href="${TARGET}">here</a> <a href="${TARGET}" target="_blank">new tab</a> <a href="/moved">server</a>
    <a href="/script">script</a> <a href="/refresh">refresh</a> <a href="/moved-file">file</a>
    <a href="/waiting">silent</a>`,
  "/script": `<script>location = "${TARGET}"</script>`,
  "/waiting": `<script>location = "${MALICIOUS}/silent"</script>`,
  "/refresh": `<meta http-equiv="refresh" content="0; url=${TARGET}">`,
  "/framing": `<iframe src="${TARGET}"></iframe><img src="${TARGET}.png">`,
  "/onward": `<script>location.replace("${HONEST}/landing")</script>`,
  "/holding": `<script>setInterval(() => (location = "/nothing"), 1)</script>`,
};

/** What every host serves. */
export const serve: RequestListener = ({ url = "" }, reply) => {
  if (url === "/silent") return;
  if (url === "/nothing") return reply.writeHead(204).end();
  if (url === "/file") return reply.writeHead(200, { "Content-Disposition": "attachment; filename=a.txt" }).end("a");
  if (REDIRECTS[url]) return reply.writeHead(302, { Location: REDIRECTS[url] }).end();
  reply.setHeader("Content-Type", "text/html").end(`<h1>A page</h1>${PAGES[url] ?? ""}`);
};
