import type { Target } from "../../input/target";
import { opaqueKind, type OpaqueKind } from "../../sites/hidden-targets";
import type { Finding } from "./finding";

const EXPAND = "Expand it in a URL sandbox, without opening it yourself, and check the address that it leads to.";
const ADVICE: Record<OpaqueKind, string> = {
  shortener: `This is a shortened link, so its text does not show where it leads. ${EXPAND}`,
  tracker: `This is a click tracker, so its text does not show where it leads. ${EXPAND}`,
  redirector: `This is a redirect whose target cannot be read from its text. Check that it was copied whole. ${EXPAND}`,
  form: "Anyone can publish a form on this host. Confirm it with the sender by another channel, and never enter a password.",
  file: "Anyone can share a file on this host. Confirm it with the sender by another channel, and scan it before opening it.",
};

export function opaque(target: Target): Finding | null {
  const kind = opaqueKind(target);
  return kind && { code: "opaque", message: ADVICE[kind] };
}

export function wrapped({ url, wrappers }: Target): Finding | null {
  if (wrappers.length === 0) return null;
  return {
    code: "wrapped",
    message: `Unwrapped from ${wrappers.map((wrapper) => wrapper.name).join(", then from ")}.`,
    chain: [...wrappers.map((wrapper) => wrapper.address), url],
  };
}
