import { isLongerThan } from "../bytes";
import { invisibleIn, stripDebris, stripStrayCloser, withoutInvisible } from "./debris";
import { isWholeHost } from "./host";
import { hostless, parseUrl, targetWith } from "./parse-url";
import { refang } from "./refang";
import {
  InputError,
  MAX_BODY_BYTES,
  MAX_HEADERS_BYTES,
  MAX_URL_BYTES,
  orInputError,
  type Submission,
  type Target,
} from "./target";
import { unwrap } from "./wrappers/unwrap";

/** A second URL after a line break, or after a plain first one. In `?cmd=wget http://…` it is a payload instead. */
const SECOND_URL = /(?:\n|^[a-z][\w:/.,@[\]-]*\s+)h[tx]{2}ps?:\/\//i;
/** `https://a.examplehttps://b.example`, as a second paste leaves it. */
const RUN_TOGETHER = /^(?:[a-z]+:\/\/)?[^/\\?#.]*\.[^/\\?#]*https?:\/\//i;
const LINE_BREAK_IN_HOST = /^(?:[a-z]+:)?[/\\]*([^/\\?#\r\n]+)[\r\n]/i;

/** Turns what a user submitted into the target to judge, or throws an InputError. */
export function readTarget({ url, method, body = "", headers, guardedHost }: Submission): Target {
  if (isLongerThan(url, MAX_URL_BYTES)) {
    throw new InputError("url-too-long", `The URL is longer than ${MAX_URL_BYTES / 1024} KiB.`);
  }
  if (isLongerThan(body, MAX_BODY_BYTES)) {
    throw new InputError("body-too-long", `The body is longer than ${MAX_BODY_BYTES / 1024} KiB.`);
  }
  if (headers && isLongerThan([...Object.keys(headers), ...Object.values(headers)].join(":"), MAX_HEADERS_BYTES)) {
    throw new InputError("headers-too-long", `The headers are longer than ${MAX_HEADERS_BYTES / 1024} KiB.`);
  }
  const target = method && /^\s*\//.test(url) ? hostless(url.trimStart()) : unwrap(readPasted(url));
  return Object.assign(target, { method, body, headers, guardedHost });
}

/** The same, for callers that go on without it. */
export function tryReadTarget(submission: Submission): Target | InputError {
  return orInputError(() => readTarget(submission));
}

function readPasted(pasted: string): Target {
  const visible = withoutInvisible(pasted);
  const text = stripDebris(visible);
  if (!text) throw new InputError("empty-url", "Enter a URL or a path.");
  const target = parseUrl(/^(?:\?|\/(?!\/))/.test(text) ? text : stripStrayCloser(refang(text)));
  if (target.host && (SECOND_URL.test(text) || RUN_TOGETHER.test(text))) {
    throw new InputError("several-urls", "This is more than one URL. Check them one at a time, or as a list.");
  }
  if (target.host && runsIntoNextLine(text, target.host)) {
    throw new InputError("not-a-url", "Other text follows this URL on a new line. Enter the URL alone.");
  }
  if (visible === pasted) return target;
  // At either end, an invisible character came with the copying and hides nothing.
  const inside = pasted.replace(/^[\s\p{DI}]+|(?<![\s\p{DI}])[\s\p{DI}]+$/gu, "");
  return targetWith(target, { hidden: [...target.hidden, ...invisibleIn(inside)] });
}

/** A mail program may break a long host in two. But where the first line is a host already, the second is no part of it. */
function runsIntoNextLine(text: string, joined: string): boolean {
  const firstLine = LINE_BREAK_IN_HOST.exec(text)?.[1].trim().toLowerCase();
  if (firstLine === undefined || firstLine.replace(/\.$/, "") === joined || firstLine.endsWith(":")) return false;
  return isWholeHost(firstLine) || !isWholeHost(joined);
}
