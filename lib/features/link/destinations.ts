import { decodeFully } from "../../input/decode";
import { hasKnownEnding, isIpAddress, isPrivateAddress } from "../../input/host";
import type { Link } from "./texts";
import { withoutTracking } from "./tracking";

const URL_START = String.raw`(?:https?:[/\\]+|(?<==)[/\\]{2,})`;
const EMBEDDED_URL = new RegExp(String.raw`${URL_START}((?:(?!${URL_START})[^\s&"'<>])+)`, "gi");

/** The links that a link carries in its path, query or fragment. An open redirect would send a visitor there. */
export function destinationsIn(resource: string): Link[] {
  if (!/[%:=]/.test(resource)) return [];
  return [...decodeFully(withoutTracking(resource)).matchAll(EMBEDDED_URL)].flatMap(([, address]) => {
    if (!URL.canParse(`http://${address}`)) return [];
    const { hostname, port, pathname, search, hash } = new URL(`http://${address}`);
    const host = hostname.replace(/\.$/, "");
    if (!isPublic(host)) return [];
    return { host, port: port === "443" ? "" : port, resource: pathname + search + hash };
  });
}

// An app's sign-in often returns to the user's own machine or network.
function isPublic(host: string): boolean {
  if (isIpAddress(host)) return !isPrivateAddress(host);
  return host.includes(".") && hasKnownEnding(host);
}
