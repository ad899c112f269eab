import Link from "next/link";
import { type ReactNode, useState } from "react";
import { isFlagged } from "@/lib/core/verdict/verdict";
import { MessageCorrectionBar } from "../corrections/message-correction-bar";
import { FoundResult, ResultView } from "../result/result-view";
import { Section } from "../result/boxes";
import { UnreadList } from "../result/unread-list";
import { UserText } from "../result/user-text";
import { Banner } from "../result/verdict-banner";
import { type Answer, overallStyle, soleResult, titleOf } from "./answer";
import { LinkList, LISTED_LINKS } from "./link-list";
import { MessageEvidence } from "./message-evidence";

export function AnswerView({ answer, fileName }: { answer: Answer; fileName?: string }): ReactNode {
  const { links, unread } = answer;
  const [opened, setOpened] = useState(0);
  const link = links.at(opened);
  return (
    <div className="space-y-5">
      {fileName && (
        <p className="mb-2 text-sm wrap-anywhere text-muted">
          In the file <UserText text={fileName} />
        </p>
      )}
      {!soleResult(answer) && (
        <section aria-label="Overall" className="card divide-y overflow-hidden">
          <Banner style={overallStyle(answer)} title={titleOf(answer)} lines={linesOf(answer)} />
          {answer.isMessage && <MessageEvidence {...answer} />}
          {unread.length > 0 && (
            <Section title="Not read">
              <UnreadList unread={unread} />
            </Section>
          )}
          {links.length > 1 && <LinkList links={links} opened={opened} onOpen={setOpened} />}
          {links.length > LISTED_LINKS && (
            <p className="px-4 py-2.5 text-sm text-muted sm:px-6">
              These are the worst {LISTED_LINKS}. The{" "}
              <Link href="/bulk" prefetch={false} className="link">
                Bulk page
              </Link>{" "}
              lists all.
            </p>
          )}
          {answer.isMessage && (
            <MessageCorrectionBar
              message={answer}
              urls={answer.messageUrls ?? links.map(({ url }) => url)}
              original={answer.original}
            />
          )}
        </section>
      )}
      {link?.judged && <ResultView key={opened} result={link} sent={link.judged} />}
      {link && !link.judged && <FoundResult key={opened} row={link} />}
    </div>
  );
}

function linesOf(answer: Answer): [string, ReactNode][] {
  const { from, subject, reasons, isMessage } = answer;
  const why = isMessage && reasons.length > 0 && (
    <ul aria-label="Reasons" className={reasons.length > 1 ? "list-disc pl-4 marker:text-muted" : undefined}>
      {reasons.map(({ code, message }) => (
        <li key={code}>
          <UserText text={message} />
        </li>
      ))}
    </ul>
  );
  return [
    ["Says it is from", from && <UserText text={from} />],
    ["Subject", subject && <UserText text={subject} />],
    ["Why", why],
    ["What to do", adviceFor(answer)],
  ];
}

function adviceFor(answer: Answer): string {
  const { verdict } = answer;
  if (isFlagged(verdict)) {
    return "Open none of its links or attachments, and do not reply. If it names a company, go to that company’s site yourself.";
  }
  if (answer.links.some((result) => isFlagged(result.verdict))) {
    return "Taken alone, the link below is flagged. Leave it unopened, unless the sender confirms it by another route.";
  }
  if (verdict === "unknown")
    return "This is no all-clear. Ask the sender by another route before you open anything in it.";
  return "If you did not expect it, or it asks for a password or money, ask the sender by another route first.";
}
