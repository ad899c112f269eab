import * as z from "zod";
import type { Row } from "../tasks/task";

const mailSchema = z.object({
  label: z.literal([0, 1]),
  source: z.string().optional(),
  from_domain: z.string().nullish(),
  /** The receiving server's results, by the names `spf`, `dkim` and `dmarc`. */
  auth: z.record(z.string(), z.string().nullable()).nullish(),
  links: z.array(z.object({ url: z.string(), text: z.string().nullish() })),
});
export type LabelledMail = z.infer<typeof mailSchema>;

/** Reads JSON Lines with a message on each. */
export function readMails(text: string, file: string): LabelledMail[] {
  return text.split("\n").flatMap((line, index) => {
    try {
      return line.trim() ? [mailSchema.parse(JSON.parse(line))] : [];
    } catch (cause) {
      throw new Error(`${file}, line ${index + 1}: expected a message with a label of 0 or 1, and its links.`, {
        cause,
      });
    }
  });
}

/** The links of honest mails. A phishing mail links to honest sites too, so its label says nothing of any one link. */
export function honestLinksOf(mails: LabelledMail[], source: string): Row[] {
  return mails.flatMap(({ label, links }) =>
    label ? [] : links.map(({ url }) => ({ url, label, kind: "mail", source })),
  );
}
