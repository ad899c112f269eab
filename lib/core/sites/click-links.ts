const KEY = String.raw`[\w~=%-]{16,}`;

/**
 * The shapes of mail providers' click links, which senders put on hosts of their own. Written for this project from
 * the providers' own links, as of January 2027. Each holds a key, and leaves no room for a page's name.
 */
// prettier-ignore
const SHAPES: Record<string, string> = {
  Acoustic: String.raw`/ctt\?(?:kn|m)=\d+&|/els/v\d/[\w~-]+/${KEY}/?$`,
  ActionKit: String.raw`/go/\d+/?\?.*akid=`,
  ActiveCampaign: String.raw`/(?:Prod/link-tracker|lt\.php)\?[^#]{24}`,
  "Adobe Campaign": String.raw`/r/\?id=[\w-]+(?:,|%2C)[\da-f]+`,
  "Amazon SES": String.raw`/C?L0/[^/]+/\d+/`,
  "Blue State": String.raw`/page/m(?:/[\da-f]{6,10}){4,5}/\w+/?(?:\?|$|p/${KEY}/?(?:\?|$))`,
  Brevo: String.raw`/(?:mk|tr)/(?:cl|un|mr|op)(?:/\w{1,2}){0,2}(?:/[\w-]{10,})+$`,
  Buttondown: String.raw`/c/[A-Za-z\d]{96}[\w=+/-]*$`,
  "Campaign Monitor": String.raw`/t/[a-z]+-[a-z]+-[a-z]{5,}-[a-z\d]+(?:-[a-z]{1,3})?/?$`,
  Cheetah: String.raw`/[ar]ts/(?:go2|un|msg)\.aspx\?`,
  "Constant Contact": String.raw`/tn\.jsp\?f=${KEY}`,
  Cordial: String.raw`/c2/\d+:[\da-f]{24}:`,
  "Customer.io": String.raw`/e/c/eyJ${KEY}/\w+$`,
  Dotdigital: String.raw`/[A-Z\d]+(?:-[A-Z\d]+){2,5}/c\.aspx`,
  Eloqua: String.raw`/e/e[rs]\?.*\bs=\d+.*elq`,
  Emarsys: String.raw`/u/(?:nrd|gm|un)\.php\?pr?m?=\w+_\d+`,
  Epsilon: String.raw`/T/\w{24,}/[\w-]{24,}/`,
  Ghost: String.raw`/r/[\da-f]{8}\?m=[\da-f-]{36}`,
  HubSpot: String.raw`/(?:e3t/)?[BC]tc/[^?#.]{24,}(?:\?|$)|/(?:hs/[\w-]+|preferences)/[\w/-]+\?(?:\w+=[\w-]*&)*d(?:ata)?=${KEY}`,
  Intercom: String.raw`/via/e\?ob=`,
  Iterable: String.raw`/[aeu]/\w+\?_[rt]=[\da-f]{32}|/s/[cu]/${KEY}(?:/[\w-]+)*$`,
  Klaviyo: String.raw`/l/[\dA-Z]{20,26}_\d+$`,
  Listmonk: String.raw`/(?:link(?:/[\da-f-]{36}){3}|(?:subscription|campaign)(?:/[\da-f-]{36}){2})(?:\?|$)`,
  Listrak: String.raw`/q/[\w-]{50,}$`,
  Mailchimp: String.raw`/track/click(?:\?u=[\da-f]{16}|/\d+/[\w.-]+\?p=)`,
  MailerLite: String.raw`/link/c/YT0[\w=.-]+$`,
  Mailgun: String.raw`/[cu]/eJ${KEY}$`,
  Mailjet: String.raw`/(?:lnk|nl\d?)/${KEY}/\d+/${KEY}|/unsub2\?(?:hl=\w+&)?m=${KEY}`,
  Marketo: String.raw`/(?:dc/${KEY}/)?[MNO][\w-]{14}AAA[\w-]{40,}=*$`,
  Maropost: String.raw`/a/\d+/(?:click|unsubscribe)/\d+/\d+/[\w/-]{40,}$`,
  Mautic: String.raw`/r/[\da-f]{25}\?ct=${KEY}`,
  "Movable Ink": String.raw`/p/[cr]p/[\da-f]{16}/(?:c|url)\?`,
  "NGP VAN": String.raw`/k/\d+/\d+/-?\d+\?nvep=`,
  Pardot: String.raw`/e/\d+/[\w-]+/\w+/\d+(?:/h/${KEY}|\?h=${KEY})$`,
  Responsys: String.raw`/pub/(?:a?cc|sf/\w+)\?_ri_=${KEY}`,
  Sailthru: String.raw`/click/\d+\.\d+/${KEY}/\w{24,}(?:/\w*)?$`,
  Salesforce: String.raw`/(?:u/)?\?qs=[\w%=-]{32}`,
  Selligent: String.raw`/optiext/optiextension\.dll\?ID=`,
  SendGrid: String.raw`(?:/uni)?/(?:ls|wf)/(?:click|unsubscribe)\?upn=|(?:/uni)?/ss/c/(?:u001\.)?${KEY}(?:/[\w.-]+)*/[\w-]+$|/asm/[\w/]*\?user_id=`,
  SparkPost: String.raw`/f/(?:\w+/)?[\w-]{16,}~~/[\w-]+~/[\w~-]+$`,
  SurveyMonkey: String.raw`/tr/v1/te/${KEY}$`,
};
const CLICK_LINK = new RegExp(`^(?:${Object.values(SHAPES).join("|")})`);

/** Whether a resource is a key that a mail provider redirects from, and shows nothing of where to. */
export function isClickLink(resource: string): boolean {
  return CLICK_LINK.test(resource.replace(/#.*/s, ""));
}
