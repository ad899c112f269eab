import { unescaped } from "../input/decode";
import { hasKnownEnding, HostTable, withoutWww } from "../input/host";
import { resolvedPath } from "../input/parse-url";
import type { Link } from "../input/target";

// Who lets out what. Written for this project from the services' own address forms, as of January 2027. The Public
// Suffix List and a bundle's learned table know many more hosts that let out subdomains.

/** Services that give each customer a subdomain, but that the Public Suffix List and the data may not show as such. */
export const SHARED_HOSTS = new Set(
  `000webhostapp.com 123formbuilder.com activehosted.com atlassian.net auth0.com b2clogin.com bamboohr.com bandcamp.com
  beehiiv.com bigcartel.com blogger.com box.com canva.site ciamlogin.com clickfunnels.com
  custhelp.com dynamics.com egnyte.com force.com freshdesk.com freshservice.com ghost.io glitch.me godaddysites.com
  gumroad.com hashnode.dev helpscoutdocs.com hs-sites.com hubspotpagebuilder.com itch.io jimdofree.com jimdosite.com
  kintone.com livejournal.com mailchimpsites.com medium.com monday.com mykajabi.com mystrikingly.com neocities.org
  odoo.com okta.com okta-emea.com oktapreview.com onelogin.com onmicrosoft.com podia.com qualtrics.com
  service-now.com sharefile.com sharepoint.com sharepoint.us site.com sourceforge.io sourceforge.net square.site
  squarespace.com statuspage.io substack.com teachable.com thinkific.com tilda.ws tistory.com tumblr.com
  typeform.com webnode.page weebly.com weeblysite.com wix.com wordpress.com wufoo.com zendesk.com zohodesk.com
  zohosites.com`.split(/\s+/),
);

/** Services whose tenants are companies under contract, and cannot put pages of their own making there. */
const MANAGED = new HostTable([
  [
    `*.okta.com *.okta-emea.com *.okta-gov.com *.oktapreview.com *.onelogin.com *.duosecurity.com *.pingone.com
    *.pingone.eu *.pingidentity.com *.cloudflareaccess.com *.awsapps.com *.myworkday.com *.myworkdayjobs.com
    *.service-now.com *.mcas.ms *.mcas-gov.us *.mcas-gov.ms *.sharepoint.us *.sharepoint-mil.us
    *.snowflakecomputing.com *.splunkcloud.com *.coupahost.com *.jamfcloud.com *.ultipro.com *.cyberark.cloud`,
    true,
  ],
]);

export function isManagedTenant(host: string): boolean {
  return MANAGED.at(host).length > 0;
}

/** Hosts under a public suffix that its operator keeps for itself, with those among them that it lets out. */
const OPERATORS = new HostTable<{ except?: RegExp }>([
  ["*.googleapis.com", { except: /(?:^|[.-])(?:commondata|firebase)?storage[\w-]*\.(?:[\w-]+\.)*googleapis\.com$/ }],
  ["*.akamaiedge.net *.akamai.net *.akadns.net *.edgekey.net *.edgesuite.net", {}],
  // Governments list these to keep their departments' cookies apart, and let no stranger in.
  ["*.service.gov.uk *.campaign.gov.uk *.api.gov.uk *.gov.scot *.gov.nl", {}],
]);
/** `sqs.eu-west-1.amazonaws.com`: a service and a region, with no customer's name before them. */
const AWS_SERVICE = /^(?!s3|ec2-)[a-z][a-z\d-]*\.(?:[a-z]{2}(?:-[a-z]+)+-\d\.)?amazonaws\.com$/;

export function isOperatorsOwn(host: string): boolean {
  return AWS_SERVICE.test(host) || OPERATORS.at(host).some(({ except }) => !except?.test(host));
}

/** Content networks that name a customer's alias after the customer's own host, and serve no page under the alias. */
const ALIAS =
  /\.(?:cdn\.cloudflare\.net|c\.footprint\.net|w\.cdngslb\.com|cdn\.dnsv1\.com|a\.bdydns\.com|wscdns\.com)$/;

/** `www.example.com` for `www.example.com.cdn.cloudflare.net`, which DNS logs show. Null for any other host. */
export function servedHost(host: string): string | null {
  const served = host.slice(0, ALIAS.exec(host)?.index ?? 0);
  return served.includes(".") && hasKnownEnding(served) ? served : null;
}

/** Hosts where the start of the path names the tenant, and the rest of the host is its owner's. */
const BY_PATH = new HostTable<RegExp>([
  ["sites.google.com", /^\/(?:view|site|a\/[^/]+|[\w-]+\.[\w.-]+)\/[^/]+/],
  [
    "github.com gitlab.com bitbucket.org codeberg.org gitee.com",
    /^\/(?!(?:login|sessions?|settings|users|features|topics|explore|notifications|account|-)\/)[^/]+(?=\/.)/,
  ],
  ["huggingface.co", /^\/spaces\/[^/]+/],
  ["express.adobe.com new.express.adobe.com spark.adobe.com", /^\/(?:page|webpage)\/[^/]+/],
  ["canva.com", /^\/design\/[^/]+/],
  ["cdn.jsdelivr.net", /^\/gh\/[^/]+/],
  [
    `linktr.ee bio.site bio.link linkin.bio campsite.bio beacons.ai heylink.me solo.to taplink.cc lnk.bio flow.page
    telegra.ph graph.org t.me notion.so unbouncepages.com`,
    /^\/(?!(?:login|signup|admin|pricing)$)[^/]+/,
  ],
]);

/** `sites.google.com/view/a` for any page of that site. Null where the path names no tenant. */
export function tenantByPath({ host, resource }: Link): string | null {
  const start = BY_PATH.at(host)[0]?.exec(resolvedPath(resource))?.[0];
  return start ? withoutWww(host) + start.toLowerCase() : null;
}

/** Object stores: the host that takes a bucket as its first folder or as a subdomain, and the name to know it by. */
const STORES: [host: RegExp, name: string][] = [
  [/(?:^|\.)(?:(?:commondata)?storage\.googleapis\.com|storage\.cloud\.google\.com)$/, "storage.googleapis.com"],
  [/(?:^|\.)s3(?:\.dualstack)?(?:[.-][a-z]{2}(?:-[a-z]+)+-\d)?\.amazonaws\.com$/, "s3.amazonaws.com"],
  [/(?:^|\.)(s3\.(?:[a-z\d-]+\.)?(?:wasabisys|backblazeb2)\.com)$/, "$1"],
  [/(?:^|\.)([a-z]{3}\d\.digitaloceanspaces\.com|[a-z\d-]+\.linodeobjects\.com|storage\.yandexcloud\.net)$/, "$1"],
];
const STORE_ENDING = /(?:googleapis|google|amazonaws|wasabisys|backblazeb2|spaces|objects)\.com$|yandexcloud\.net$/;
/** Every gateway serves the same object, so which one is used says nothing. */
const IPFS_GATEWAYS = new HostTable([
  [
    `*.ipfs.io *.dweb.link *.cloudflare-ipfs.com *.cf-ipfs.com *.w3s.link *.nftstorage.link *.infura-ipfs.io
    *.4everland.io gateway.pinata.cloud ipfs.fleek.co ipfs.eth.aragon.network`,
    true,
  ],
]);
const IPFS = "ipfs.dweb.link";

export interface StoredObject {
  store: string;
  /** The one spelling of the object's address: with its bucket as a subdomain of the store. */
  address: Link;
}

/** `storage.googleapis.com/a/b.html` and `a.storage.googleapis.com/b.html` are one object. */
export function storedObject(link: Link): StoredObject | null {
  const { host } = link;
  if (IPFS_GATEWAYS.at(host).length > 0) {
    const [, id = ""] = /^([a-z\d]{32,})\.ipfs\./.exec(host) ?? [];
    return inStore(IPFS, id, link, /^\/ipfs\/(\w{32,})/);
  }
  const [pattern, name] = (STORE_ENDING.test(host) && STORES.find(([each]) => each.test(host))) || [];
  if (!pattern) return null;
  const { index } = pattern.exec(host)!;
  return inStore(host.slice(index).replace(pattern, name!), host.slice(0, index), link, /^\/([\w.-]+)/);
}

function inStore(store: string, subdomain: string, link: Link, inPath: RegExp): StoredObject | null {
  if (subdomain) return { store, address: { ...link, host: `${subdomain}.${store}` } };
  const path = unescaped(resolvedPath(link.resource));
  const [start, bucket] = inPath.exec(path) ?? [];
  if (!start) return null;
  return {
    store,
    address: { host: `${bucket!.toLowerCase()}.${store}`, port: "", resource: path.slice(start.length) },
  };
}
