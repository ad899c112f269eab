export const BROWSERS = ["chromium", "firefox"] as const;
export type Browser = (typeof BROWSERS)[number];

export const ICON_SIZES = [16, 32, 48, 128];

/** The browser itself refuses any request that would leave the extension's own folder. */
const CONTENT_SECURITY_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; img-src 'self'; " +
  "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const ONLY_IN: Record<Browser, object> = {
  chromium: {
    minimum_chrome_version: "123",
    background: { service_worker: "worker.js", type: "module" },
    // Otherwise a private tab cannot show the warning.
    incognito: "split",
    storage: { managed_schema: "managed-schema.json" },
  },
  firefox: {
    background: { scripts: ["worker.js"], type: "module" },
    browser_specific_settings: {
      gecko: {
        id: "@threat-sentinel",
        strict_min_version: "142.0",
        data_collection_permissions: { required: ["none"] },
      },
    },
  },
};

/** It has no host permission, no content script and nothing web-accessible: it and the pages cannot reach each other. */
export function manifestFor(browser: Browser, version: string): object {
  const icons = Object.fromEntries(ICON_SIZES.map((size) => [size, `icon-${size}.png`]));
  return {
    manifest_version: 3,
    name: "Threat Sentinel",
    version,
    description: "Warns of phishing and malware links. It judges them inside the browser, and sends nothing anywhere.",
    icons,
    permissions: ["webNavigation", "storage", "contextMenus"],
    action: { default_popup: "popup.html", default_icon: icons },
    options_ui: { page: "options.html", open_in_tab: true },
    content_security_policy: { extension_pages: CONTENT_SECURITY_POLICY },
    ...ONLY_IN[browser],
  };
}
