import { type Client, clientOf } from "./client";
import { drain } from "./loads";
import type { Attachment } from "./mail-supply";
import { percentile, say, spread, timeEach, whole } from "./report";
import { startServer } from "./running-server";
import type { Samples } from "./samples";

const MAILS_IN_FLIGHT = 4;
const PASTED_LINKS = [1, 100, 10_000];

function mailsASecond(call: Client, path: string, mails: Buffer[]): Promise<number> {
  const left = [...mails];
  // As a mail server's filter calls: on a connection of its own.
  return drain(left, MAILS_IN_FLIGHT, () => call({ path, body: left.pop(), headers: { Connection: "close" } }));
}

/** Whole messages, pastes, PDFs and pictures, on a server that has just started. */
export async function benchDocuments({ urls, mails, attachments }: Samples, rspamd?: string): Promise<void> {
  const server = await startServer();
  async function timeUploads(name: string, files: Attachment[]): Promise<void> {
    if (files.length === 0) return;
    const times = await timeEach(files, ({ content }) => server.call({ path: "/api/scan", body: content }));
    const kilobytes = percentile(
      files.map(({ content }) => content.length / 1000),
      0.5,
    );
    say(`/api/scan, ${name}`, `${spread(times)}; the median has ${whole(kilobytes)} kB`);
  }

  try {
    const rate = await mailsASecond(server.call, "/api/classify/message", mails);
    say("Messages, four in flight", `${whole(rate)} a second, in ${whole(await server.residentMegabytes())} MB`);
    if (rspamd) {
      const theirs = await mailsASecond(clientOf(rspamd), "/checkv2", mails);
      say("The same to rspamd", `${whole(theirs)} a second; ours is ${(rate / theirs).toFixed(2)} times that`);
    }
    const each = await timeEach(mails.slice(0, 500), (body) => server.call({ path: "/api/classify/message", body }));
    say("One message, seen before", spread(each));

    await timeUploads(
      "a PDF",
      attachments.filter(({ type }) => type.endsWith("pdf")),
    );
    await timeUploads(
      "a picture",
      attachments.filter(({ type }) => !type.endsWith("pdf")),
    );
    for (const count of PASTED_LINKS.filter((count) => count <= urls.length)) {
      const pastes = Array.from({ length: Math.min(100, Math.floor(urls.length / count), 30_000 / count) }, (_, at) =>
        urls
          .slice(at * count, (at + 1) * count)
          .map((url) => `Have a look at ${url} when you can.\n`)
          .join(""),
      );
      const times = await timeEach(pastes, (body) => server.call({ path: "/api/classify/text", body }));
      say(`A paste of words and ${whole(count)} links`, spread(times));
    }
  } finally {
    server.stop();
  }
}
