import { unescaped } from "../decode";
import { HostTable } from "../host";
import { resolvedPath } from "../parse-url";
import {
  type Finder,
  fromAmp,
  fromCustomerIo,
  fromEscapedBase64,
  fromPackedBase64,
  fromProofpointV2,
  fromProofpointV3,
  inParameter,
  inPath,
  inPostmarkPath,
  inTranslateHost,
} from "./finders";
import { GOOGLE_DOMAINS } from "./google-domains";

export interface Redirector {
  name: string;
  /** Matches the path as a browser resolves it, less its final slash. */
  path: RegExp;
  find: Finder;
}

const ANY = /^/;
const ROOT = /^$/;
const SAFE_LINKS = "an Outlook Safe Links address";
const PROOFPOINT = "a Proofpoint URL Defense address";
const PROOFPOINT_HOSTS = "urldefense.com urldefense.us urldefense.proofpoint.com";
const GOOGLE_HOSTS = GOOGLE_DOMAINS.map((domain) => `${domain} maps.${domain} images.${domain}`).join(" ");
const URL_PARAMETER = inParameter("url");
const U_PARAMETER = inParameter("u");
const AMP_PATH = inPath(/^(\/amp\/)(.+)/s, fromAmp);

/** Google also takes a path on its own host, which phishing uses to chain its AMP viewer. */
const fromGoogle = (value: string): string => unescaped(value).replace(/^\/?(?=amp\/)/, "https://www.google.com/");

/**
 * Written for this project from the services' own links, as of January 2027. It leaves out gateways on a customer's
 * own host, whose target is judged as a carried link. `*.` covers every subdomain, and is only for hosts whose
 * subdomains all belong to the service.
 */
// prettier-ignore
const TABLE: [name: string, hosts: string, path: RegExp, find: Finder][] = [
  [SAFE_LINKS, "*.safelinks.protection.outlook.com *.safelinks.protection.office365.us", ANY, URL_PARAMETER],
  [SAFE_LINKS, "outlook.office.com outlook.office365.com outlook.live.com", /^\/mail\/safelink\.html$/, URL_PARAMETER],
  ["a Teams Safe Links address", "statics.teams.cdn.office.net teams.public.onecdn.static.microsoft", /\/atp-safelinks\.html$/, URL_PARAMETER],
  [PROOFPOINT, PROOFPOINT_HOSTS, /^\/v1\/url$/, U_PARAMETER],
  [PROOFPOINT, PROOFPOINT_HOSTS, /^\/v2\/url$/, inParameter("u", fromProofpointV2)],
  [PROOFPOINT, PROOFPOINT_HOSTS, /^\/v3\//, inPath(/^(\/v3\/__)(.+?)(?=__;|__\/?$)/s, fromProofpointV3)],
  ["a Barracuda Link Protection address", "linkprotect.cudasvc.com", /^\/url$/, inParameter("a")],
  ["a Cisco Secure Email address", "secure-web.cisco.com", /^\/./, inPath(/^(\/[\w-]+\/)([^?#]+)/)],
  ["a Trend Micro click-time address", "*.trendmicro.com", /^\/wis\/clicktime\/v1\/query$/, URL_PARAMETER],
  ["a Sophos time-of-click address", "*.protection.sophos.com", ROOT, inParameter("u", fromEscapedBase64)],
  ["a FireEye protected address", "protect2.fireeye.com", /^(?:\/v1)?\/url$/, U_PARAMETER],
  ["a Check Point protected address", "protect.checkpoint.com url.avanan.click", /^\/v2\//, inPath(/^(\/v2\/(?:r\d\d\/)?___)(.+?)(?=___\.)/s, String)],
  ["a Hornetsecurity protected address", "atpscan.global.hornetsecurity.com securelinks.cloud-security.net", /^(?:\/v4|\/index\.php)?$/, U_PARAMETER],
  ["a TitanHQ Link Lock address", "linklock.titanhq.com", /^\/analyse$/, URL_PARAMETER],
  ["an Egress Defend address", "*.defend.egress.com", /^\/warning$/i, inParameter("Base64Url", fromPackedBase64)],
  ["a Vade protected address", "*.vadesecure.com", /^(?:\/safeproxy)?\/v\d$/, U_PARAMETER],
  ["a Libraesva URLSand address", "urlsand.esvalabs.com", ROOT, U_PARAMETER],
  ["a Trustwave protected address", "scanmail.trustwave.com", ROOT, U_PARAMETER],
  ["an EdgePilot protected address", "link.edgepilot.com", /^\/[sx]\/./, U_PARAMETER],
  ["a Symantec click-time address", "clicktime.symantec.com", /^\/./, U_PARAMETER],
  ["a Google redirect", GOOGLE_HOSTS, /^\/url$/, inParameter("q|url", fromGoogle)],
  ["a Google AMP address", GOOGLE_HOSTS, /^\/amp\/./, AMP_PATH],
  ["an AMP cache address", "*.cdn.ampproject.org", /^\/[cvi]\/./, inPath(/^(\/[cvi]\/)(.+)/s, fromAmp)],
  ["a Google Translate address", "translate.google.com", /^\/(?:translate|website)$/, U_PARAMETER],
  ["a Google Translate address", "*.translate.goog", ANY, inTranslateHost],
  ["a Google ad link", "googleadservices.com *.g.doubleclick.net", /\/(?:aclk|click)$/, inParameter("adurl")],
  ["a YouTube redirect", "youtube.com m.youtube.com", /^\/redirect$/, inParameter("q")],
  ["a Facebook redirect", "*.facebook.com l.messenger.com", /^\/(?:l\.php|flx\/warn)$/, U_PARAMETER],
  ["an Instagram redirect", "l.instagram.com", ROOT, U_PARAMETER],
  ["a Threads redirect", "l.threads.net l.threads.com", ROOT, U_PARAMETER],
  ["a LinkedIn redirect", "linkedin.com", /^\/(?:redir\/redirect|safety\/go)$/, URL_PARAMETER],
  ["a Reddit redirect", "out.reddit.com", ANY, URL_PARAMETER],
  ["a TikTok redirect", "tiktok.com", /^\/link(?:\/v2)?$/, inParameter("target")],
  ["a Slack redirect", "slack-redir.net", /^\/link$/, URL_PARAMETER],
  ["a Steam redirect", "steamcommunity.com", /^\/linkfilter$/, inParameter("url|u")],
  ["a Tumblr redirect", "t.umblr.com", /^\/redirect$/, inParameter("z")],
  ["a Medium redirect", "medium.com", /^\/r$/, URL_PARAMETER],
  ["a VK redirect", "vk.com m.vk.com away.vk.com", /^\/away\.php$/, inParameter("to")],
  ["a Zhihu redirect", "link.zhihu.com", ROOT, inParameter("target")],
  ["a Bing redirect", "bing.com", /^\/ck\/a$/, inParameter("u", (value) => fromEscapedBase64(value.slice("a1".length)))],
  ["a Bing AMP address", "bing.com", /^\/amp\/./, AMP_PATH],
  ["a DuckDuckGo redirect", "duckduckgo.com", /^\/l$/, inParameter("uddg")],
  ["a Yahoo redirect", "r.search.yahoo.com", /\/RU=/, inPath(/^([^?#]*?\/RU=)([^/]+)/)],
  ["an Amazon SES click tracker", "*.awstrack.me", /^\/L0\//, inPath(/^(\/L0\/)([^/]+)/)],
  ["a Postmark click tracker", "click.pstmrk.it track.pstmrk.it", /^\/\d[a-z]*\/./, inPostmarkPath],
  ["an href.li redirect", "href.li", ROOT, inPath(/^(\/?\?)(.+)/s, String)],
];

const REDIRECTORS = new HostTable<Redirector>(TABLE.map(([name, hosts, path, find]) => [hosts, { name, path, find }]));

/** The known redirector that a request goes to, if any. */
export function redirectorAt(host: string, resource: string): Redirector | undefined {
  return REDIRECTORS.at(host).find(({ path }) => path.test(resolvedPath(resource)));
}

/** Mail providers' click links that show their target. Senders put these on hosts of their own. */
// prettier-ignore
const BY_SHAPE: [name: string, path: RegExp, decode: (value: string) => string][] = [
  ["an Amazon SES click tracker", /^(\/C?L0\/)(http[^/]+)(?=\/\d+\/[\da-f-]{16})/, unescaped],
  ["a Customer.io click tracker", /^(\/e\/c\/)(eyJ[\w%=-]+)(?=\/[\da-f]{16})/, fromCustomerIo],
  ["a Kit click tracker", /^(\/[a-z\d]{16,}\/[a-z\d]{10,}\/)(aHR0c[\w%=-]+)$/, fromEscapedBase64],
  ["a Mailjet click tracker", /^(\/lnk\/[\w-]{16,}\/\d+\/[\w-]{16,}\/)(aHR0c[\w%=-]+)$/, fromEscapedBase64],
  ["a Sailthru click tracker", /^(\/click\/[\da-f.]+\/)(aHR0c[\w%=-]+)(?=\/\w{16})/, fromEscapedBase64],
];

export function mailRedirectorAt(resource: string): Redirector | undefined {
  const [name, path, decode] = BY_SHAPE.find(([, shape]) => shape.test(resource)) ?? [];
  return path && { name: name!, path, find: inPath(path, decode) };
}
