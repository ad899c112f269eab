import type { ReactNode } from "react";

interface Example {
  label: string;
  text: string;
}

/** The hostile ones use names that are reserved for examples, so they accuse nobody and lead nowhere. */
export const EXAMPLES: Record<string, Example[]> = {
  Harmless: [
    { label: "Wikipedia article", text: "https://en.wikipedia.org/wiki/Gated_recurrent_unit" },
    { label: "Car rental", text: "https://www.sixt.com/php/reservation?language=en_US" },
    { label: "Real sign-in page", text: "https://login.microsoftonline.com/common/oauth2/v2.0/authorize" },
  ],
  Hostile: [
    {
      label: "Text message",
      text: "Your parcel is on hold. Pay the fee at https://usps.com-redelivery.example/pay today.",
    },
    { label: "Phishing link", text: "http://paypal.com.account-verify.example/signin/confirm.php" },
    {
      label: "SQL injection",
      text: "https://example.com/products?sort=price&id=7%27%20UNION%20SELECT%20name,password%20FROM%20users--",
    },
    { label: "XSS", text: "https://example.com/search?q=<script>alert(document.cookie)</script>" },
    { label: "Path traversal", text: "https://example.com/download?file=../../../../etc/passwd" },
    { label: "Command injection", text: "https://example.com/ping?host=192.0.2.1;cat%20/etc/shadow|sh" },
  ],
};

export function Guide({ onPick }: { onPick: (text: string) => void }): ReactNode {
  return (
    <>
      {Object.entries(EXAMPLES).map(([group, examples]) => (
        <section key={group} className="space-y-2.5">
          <h2 className="section-title">{group} examples</h2>
          <ul className="flex flex-wrap gap-1.5">
            {examples.map(({ label, text }) => (
              <li key={label}>
                <button type="button" onClick={() => onPick(text)} className="button px-2.5 text-[0.8125rem]">
                  {label}
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
      <section className="space-y-2.5">
        <h2 className="section-title">How to use</h2>
        <ol className="list-decimal space-y-1.5 pl-4.5 text-sm text-muted">
          <li>
            Paste a link, a message, an HTTP request or a curl command. Or drop an e-mail, or a picture of a QR code.
          </li>
          <li>Press Enter. Only the text is read: no link is ever opened.</li>
          <li>Read the verdict, and the marked text that led to it.</li>
        </ol>
      </section>
    </>
  );
}
