export interface Example {
  label: string;
  url: string;
}

/** The hostile ones use names that are reserved for examples, so they accuse nobody and lead nowhere. */
export const EXAMPLES: Record<string, Example[]> = {
  Harmless: [
    { label: "Wikipedia article", url: "https://en.wikipedia.org/wiki/Gated_recurrent_unit" },
    { label: "Car rental", url: "https://www.sixt.com/php/reservation?language=en_US" },
    { label: "Real sign-in page", url: "https://login.microsoftonline.com/common/oauth2/v2.0/authorize" },
  ],
  Hostile: [
    { label: "Phishing link", url: "http://paypal.com.account-verify.example/signin/confirm.php" },
    {
      label: "SQL injection",
      url: "https://example.com/products?sort=price&id=7%27%20UNION%20SELECT%20name,password%20FROM%20users--",
    },
    { label: "XSS", url: "https://example.com/search?q=<script>alert(document.cookie)</script>" },
    { label: "Path traversal", url: "https://example.com/download?file=../../../../etc/passwd" },
    { label: "Command injection", url: "https://example.com/ping?host=192.0.2.1;cat%20/etc/shadow|sh" },
  ],
};
