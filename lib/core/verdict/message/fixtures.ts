// What the tests of messages share.

export const codesOf = ({ reasons }: { reasons: { code: string }[] }): string[] => reasons.map(({ code }) => code);

export const PASSED = "mx.example.org; spf=pass; dkim=pass; dmarc=pass";
export const FAILED = "mx.example.org; spf=softfail; dkim=none; dmarc=fail";

interface Mail {
  from: string;
  to?: string;
  subject?: string;
  /** The receiving server's `Authentication-Results`. */
  results?: string[];
  headers?: string[];
  text?: string;
  html?: string;
  attachment?: [name: string, type?: string];
}

/** As a mail program saves it. */
export function eml(mail: Mail): string {
  const { from, to = "dana@northgate-dental.com", subject = "Hello", results = [PASSED], html, attachment } = mail;
  const body = `Content-Type: text/${html ? "html" : "plain"}; charset=utf-8\n\n${html ?? mail.text ?? "See you then."}`;
  const [name, type = "application/octet-stream"] = attachment ?? [];
  const attached = `Content-Type: ${type}\nContent-Disposition: attachment; filename="${name}"\n\nx`;
  return [
    ...results.map((value) => `Authentication-Results: ${value}`),
    `From: ${from}\nTo: ${to}\nSubject: ${subject}`,
    ...(mail.headers ?? []),
    attachment ? `Content-Type: multipart/mixed; boundary=b\n\n--b\n${body}\n--b\n${attached}\n--b--` : body,
  ].join("\n");
}
