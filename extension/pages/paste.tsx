import { type ClipboardEvent, type ReactNode, use, useState } from "react";
import { overallStyle, soleResult, titleOf } from "@/app/components/check/answer";
import { textOf } from "@/app/components/check/clipboard";
import { Failed } from "@/app/components/check/failed";
import { LinkList, LISTED_LINKS } from "@/app/components/check/link-list";
import { submitOnEnter, VERBATIM } from "@/app/components/inputs";
import { Section } from "@/app/components/result/boxes";
import { UnreadList } from "@/app/components/result/unread-list";
import { Banner } from "@/app/components/result/verdict-banner";
import { type Answer, ask } from "./ask";
import { ResultCard } from "./parts";

export interface Checked {
  text: string;
  answer: Promise<Answer<"classifyPaste">>;
}

export function checkPaste(text: string): Checked {
  const failure = ({ message }: Error): Answer<"classifyPaste"> => ({ error: { code: "failed", message } });
  return { text, answer: ask("classifyPaste", text).catch(failure) };
}

export function PasteForm({ first = "", onCheck }: { first?: string; onCheck: (text: string) => void }): ReactNode {
  const [text, setText] = useState(first);

  /** A paste is checked at once, in the place of the last. */
  function paste(event: ClipboardEvent): void {
    event.preventDefault();
    const pasted = textOf(event.clipboardData);
    setText(pasted);
    onCheck(pasted);
  }

  return (
    <form className="flex items-start gap-2" onSubmit={(event) => (event.preventDefault(), onCheck(text))}>
      <textarea
        {...VERBATIM}
        aria-label="A link, or text with links"
        placeholder="Paste a link, or text with links"
        autoFocus
        rows={1}
        value={text}
        // An answer must not stand under another text than its own.
        onChange={({ target }) => (setText(target.value), onCheck(""))}
        onPaste={paste}
        onKeyDown={submitOnEnter}
        className="field field-sizing-content max-h-28 min-w-0 resize-none font-mono text-sm"
      />
      <button type="submit" className="button-primary py-2.25">
        Check
      </button>
    </form>
  );
}

export function PasteAnswer({ answer: asked }: Pick<Checked, "answer">): ReactNode {
  const answer = use(asked);
  const [opened, setOpened] = useState(0);
  if ("error" in answer) return <Failed message={answer.error.message} />;
  const { links, unread } = answer;
  const unlisted = links.length > LISTED_LINKS ? ` These are the worst ${LISTED_LINKS}.` : "";
  return (
    <>
      {!soleResult(answer) && (
        <section aria-label="Overall" className="card divide-y overflow-hidden">
          <Banner
            style={overallStyle(answer)}
            title={titleOf(answer)}
            lines={[["What was checked", `The links, and not the words around them.${unlisted}`]]}
          />
          {unread.length > 0 && (
            <Section title="Not read">
              <UnreadList unread={unread} />
            </Section>
          )}
          {links.length > 1 && <LinkList links={links} opened={opened} onOpen={setOpened} />}
        </section>
      )}
      {links.length > 0 && <ResultCard key={opened} result={links[opened]} />}
    </>
  );
}
