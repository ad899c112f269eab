/** Data, settings and archives, in some folder: `/docs/sample.sql`. A scanner tries the root first. */
const DOCUMENT = /[^/]\/[^/]+\.(?:sql|db|sqlite3?|mdb|ya?ml|json|xml|ini|conf|pem|zip|tar|t?gz|bz2|xz|7z|rar|xlsx?)$/i;
/** A hidden name, or one that says that it was not meant for others. Escapes could spell either. */
const PRIVATE = /\/\.|%2[5ef]|backup|\bbak\b|dump|secret|credential|priv|passw|config\/|web-inf|app\/etc/i;

/** Whether a resource names a file of a kind that sites put up for download on purpose. */
export function isPublishedFile(resource: string): boolean {
  const [path] = /^[^?#]*/.exec(resource)!;
  return !PRIVATE.test(path) && DOCUMENT.test(path);
}
