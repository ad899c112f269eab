/** Parameters that advertising, mail and analytics services add to other people's links. */
const TRACKING_NAME = new RegExp(
  `^(?:${[
    "(?:utm|mtm|pk|piwik|matomo|hsa|mc|oly|vero|ga|gad|sc|ns|at|bsft|ss|ml|stm|itm|ir|tw|pp|cm|wt)[_.][\\w.-]+",
    "\\w*(?:clid|clkid|click_?id|braid)",
    "_+(?:ga|gl|hs\\w+|ke|kx|s|openstat|branch_\\w+|bhlid)",
    "(?:gclsrc|srsltid|igsh|igshid|mibextid|mkt_tok|hsctatracking|epik|li_fat_id|rdt_cid|ef_id|s_kwcid|s_cid|sccid)",
    "(?:ck_subscriber_id|elq\\w*|trk\\w*|spm|si|ref|ref_src|source|cmpid|ncid|ocid|icid|campaign_?id|aff_?id)",
  ].join("|")})(?:=|$)`,
  "i",
);

export function withoutTracking(resource: string): string {
  return resource.replace(/^([^?#]*)\?([^#]*)/, (_, path: string, query: string) => {
    const kept = query.split("&").filter((parameter) => parameter && !TRACKING_NAME.test(parameter));
    return kept.length ? `${path}?${kept.join("&")}` : path;
  });
}
