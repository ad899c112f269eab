import * as z from "zod";
import { ATTACK_KINDS } from "../../core/policy/exemption";
import type { TextResult } from "../../core/verdict/paste/judge-paste";
import type { MessageResult } from "../../core/verdict/reply";
import type { Failure, Result } from "../../core/verdict/result";

const probability = z.number().min(0).max(1);
const offset = z.int().min(0);

const reason = z
  .object({
    code: z.string().describe("For programs. New codes may appear."),
    severity: z
      .enum(["malicious", "suspicious", "unknown"])
      .optional()
      .describe("Of a rule: the mildest verdict that it allows. Absent where a reason only explains."),
    about: z.string().optional().describe("The text that it is about."),
    message: z.string().describe("For people. It may quote the input."),
    chain: z.array(z.string()).optional().describe("On wrapped: each redirector, and then the target."),
    brand: z.string().optional().describe("On lookalike: the brand that is imitated."),
    shown: z.string().optional().describe("On lookalike: the host in Unicode."),
    marks: z
      .array(z.tuple([offset, offset]))
      .optional()
      .describe("On lookalike: the odd ranges of shown."),
  })
  .meta({ id: "Reason" });

const attackKind = z.enum(ATTACK_KINDS);
const attackSite = z.object({
  location: z.enum(["path", "query", "fragment", "body", "header", "cookie"]),
  parameter: z.string().nullable(),
  decoded: z.string(),
});

const explanation = z
  .object({
    spans: z
      .array(
        z.object({
          start: offset,
          end: offset,
          detector: z.enum(["link", "request"]),
          weight: z.number().describe("The log-odds that the detector loses without this text."),
        }),
      )
      .describe("The ranges of url that moved a score, in UTF-16 units, strongest first."),
    attack: attackSite.nullable().describe("The worst part of the request that was flagged."),
    attacks: z
      .array(attackSite.extend({ kind: attackKind, probability }))
      .describe("Every part that was flagged, worst first, up to 100."),
  })
  .meta({ id: "Explanation" });

const site = z
  .object({
    kind: z.enum(["established", "tenant", "hidden", "private", "unfamiliar"]),
    name: z.string().describe("A domain, an IP address, or a tenant such as someone.github.io."),
    platform: z.string().optional().describe("Of a tenant: the host that lets it out."),
    hides: z
      .enum(["shortener", "tracker", "redirector", "form", "file"])
      .optional()
      .describe("Of a hidden target: what hides it."),
    history: z
      .object({ known: z.boolean(), before: z.int() })
      .optional()
      .describe("Of an established or unfamiliar domain: whether it was known to be in use before that year."),
  })
  .meta({ id: "Site" });

export const resultSchema = z
  .object({
    url: z.string().describe("What was judged: refanged and unwrapped, with any password masked."),
    host: z.string().nullable().describe("What a browser would contact. Null for a bare path."),
    domain: z.string().nullable().describe("The registrable domain that owns the host."),
    site: z.union([site, z.null()]).describe("Who controls the address. Null without a host."),
    verdict: z
      .enum(["malicious", "suspicious", "benign", "unknown"])
      .describe("Malicious from 0.8 and suspicious from 0.5. Unknown where the text cannot show the target."),
    probability: probability.describe("The overall figure. Where a rule or the policy moved it, a reason says so."),
    hop: z
      .object({ url: z.string(), host: z.string(), site })
      .optional()
      .describe("The link that decided, where that is one carried in url."),
    detectors: z.object({
      link: z.object({ probability }).nullable().describe("Phishing or malware. Null without a host."),
      request: z
        .object({ probability, kind: attackKind.nullable() })
        .nullable()
        .describe("An attack on the site. Null for a bare host."),
    }),
    reasons: z.array(reason),
    models: z.object({ link: z.string(), request: z.string() }).describe("The version of each model."),
    explanation: explanation.optional(),
  })
  .meta({ id: "Result" }) satisfies z.ZodType<Result>;

export const failureSchema = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
  .meta({ id: "Failure" }) satisfies z.ZodType<Failure>;

export const batchReplySchema = z
  .object({
    results: z.array(z.union([resultSchema, failureSchema])).describe("In the order of the items."),
  })
  .meta({ id: "BatchReply" });

const check = z.enum(["pass", "unaligned", "fail", "none"]).optional();
const placedResult = resultSchema.extend({
  part: z.string().describe("Where it stands: HTML, or invoice.pdf › page 1."),
});

export const messageReplySchema = z
  .object({
    verdict: resultSchema.shape.verdict.describe("Of the whole message. Never benign where something is unread."),
    probability,
    reasons: z.array(reason),
    words: z.array(z.string()).optional().describe("Of a flagged one: the words that weighed, in lower case."),
    authentication: z
      .object({
        spf: check,
        dkim: check,
        dmarc: check,
        arc: check,
        policy: z.enum(["none", "quarantine", "reject"]).optional(),
      })
      .optional()
      .describe("What the receiving server's checks of the sender said. One that it did not report is absent."),
    from: z.string().optional().describe("Of the message that decided. It is only a claim."),
    subject: z.string().optional(),
    forwardedBy: z.string().optional().describe("Who sent the outer message, where an attached one decided."),
    links: z.array(placedResult).describe("A result for each link, those of attachments too."),
    unread: z
      .array(z.object({ part: z.string(), code: z.string(), message: z.string(), input: z.string().optional() }))
      .describe("What may hold a link and was not judged."),
  })
  .meta({ id: "MessageResult" }) satisfies z.ZodType<MessageResult>;

const judged = z.object({
  url: z.string(),
  method: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.string().optional(),
});

export const textReplySchema = messageReplySchema
  .extend({
    isMessage: z.boolean().describe("Whether it was judged as an e-mail."),
    links: z
      .array(
        placedResult.extend({ judged: judged.optional().describe("With explain: the link or request, as pasted.") }),
      )
      .describe("A result for each link or request, in the order of the text."),
  })
  .meta({ id: "TextResult" }) satisfies z.ZodType<TextResult>;

const model = z
  .object({
    name: z.string(),
    version: z.string(),
    trainedAt: z.iso.datetime().optional(),
    newestThreat: z.iso.date().optional(),
  })
  .meta({ id: "Model" });

export const healthSchema = z
  .object({
    status: z
      .enum(["ok", "degraded"])
      .describe("Degraded while a replaced bundle, policy or feed is broken, and the one before serves."),
    faults: z.record(z.string(), z.string()).optional().describe("What is wrong with each such bundle, or the policy."),
    feeds: z
      .array(
        z.object({
          name: z.string(),
          list: z.enum(["allow", "block"]),
          entries: z.int(),
          modifiedAt: z.iso.datetime().optional().describe("Of the file that is in force."),
          ageSeconds: z.int().optional(),
          error: z.string().optional().describe("Why its newest file is not in force."),
        }),
      )
      .optional(),
    models: z.object({ link: model, request: model, message: model }),
    device: z.enum(["cpu", "cuda"]).describe("The provider that ONNX Runtime runs them on."),
  })
  .meta({ id: "Health" });
