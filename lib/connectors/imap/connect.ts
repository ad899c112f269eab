import { readFile } from "node:fs/promises";
import { ImapFlow, type ImapFlowError } from "imapflow";
import type { ImapSecret } from "../../settings";
import { authorityOf, type ImapOptions, portOf } from "./options";

const TIMEOUTS = { connectionTimeout: 30_000, socketTimeout: 120_000, autoIdleDelay: 200 };

async function readSecret({ variable, value, isFile, isToken }: ImapSecret): Promise<string> {
  const text = !isFile
    ? value
    : await readFile(value, "utf8").catch(({ code }) => {
        // The error's message has the path, which may be the secret itself in the wrong variable.
        throw new Error(`${variable} names a file that cannot be read (${code}).`);
      });
  // A password may begin or end with a space.
  const secret = isToken ? text.trim() : text.replace(/^\uFEFF|[\r\n]+$/g, "");
  if (!secret || /[\r\n\0]/.test(secret)) throw new Error(`${variable} must give one line, which is not empty.`);
  return secret;
}

/** In the server's own words, where it had any. */
export function causeOf(error: unknown): string {
  const { responseText, reason, message, code } = error as ImapFlowError;
  return (responseText || reason || message || String(code)).trim().replace(/\.?$/, ".");
}

/** Signs in over verified TLS, with the secret as it is now. A failure names the setting to look at. */
export async function connect(options: ImapOptions, source: ImapSecret, stop: AbortSignal): Promise<ImapFlow> {
  const { host, user, starttls } = options;
  const [secret, port] = [await readSecret(source), portOf(options)];
  const client = new ImapFlow({
    host,
    port,
    ...(starttls ? { secure: false, doSTARTTLS: true } : { secure: true }),
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot hand the secret to a stranger.
    tls: { ca: authorityOf(options), rejectUnauthorized: true },
    auth: source.isToken ? { user, accessToken: secret } : { user, pass: secret },
    logger: false,
    // Nothing here needs it, and some of Microsoft's servers offer it and then fail at it.
    disableIMAP4rev2: true,
    ...TIMEOUTS,
  });
  // The connection closes after each, which fails the command or the wait that is under way.
  client.on("error", () => {});
  const close = (): void => client.close();
  stop.addEventListener("abort", close);
  try {
    stop.throwIfAborted();
    await client.connect();
    return client;
  } catch (error) {
    close();
    const { authenticationFailed, code = "" } = error as ImapFlowError;
    const cause = causeOf(error).replaceAll(secret, "…");
    if (authenticationFailed || cause.includes("authentication mechanism")) {
      throw new Error(`${host} refused --user ${user} with ${source.variable}: ${cause}`);
    }
    if (/CERT|SIGNATURE|ISSUER/.test(code)) {
      throw new Error(`The certificate of --host ${host} is not trusted: ${cause} A private authority goes in --ca.`);
    }
    throw new Error(
      `No TLS connection to --host ${host} on --port ${port}, ${starttls ? "with" : "without"} --starttls: ${cause}`,
    );
  } finally {
    stop.removeEventListener("abort", close);
  }
}
