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
