import type { Address } from "../../input/target";

/** Data, settings and archives. */
const DOCUMENT = /\.(?:sql|db|sqlite3?|mdb|ya?ml|json|xml|ini|conf|pem|zip|tar|t?gz|bz2|xz|7z|rar|xlsx?)$/i;
/** A scanner tries the root first, so a file counts there only on a host that is named for publishing. */
const IN_FOLDER = /[^/]\/[^/]+$/;
const PUBLISHER = /^(?:docs?|downloads?|dl|get|install|releases?|mirrors?|examples?|samples?)\.[^.]+\./;
/** A hidden name, or one that says that it was not meant for others. Escapes could spell either. */
const PRIVATE = /\/\.|%2[5ef]|backup|\bbak\b|dump|secret|credential|priv|passw|config\/|web-inf|app\/etc/i;

/** Whether an address names a file of a kind that sites put up for download on purpose. */
export function isPublishedFile({ host, resource }: Address): boolean {
  const [path] = /^[^?#]*/.exec(resource)!;
  return !PRIVATE.test(path) && DOCUMENT.test(path) && (IN_FOLDER.test(path) || PUBLISHER.test(host ?? ""));
}
