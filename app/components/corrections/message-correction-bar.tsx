import { type ReactNode, useState } from "react";
import type { MessageVerdict } from "@/lib/core/verdict/message/judge-message";
import { today } from "./correction";
import { MESSAGE_KINDS, type MessageCorrection, outlineOf, wholeOf } from "./message-correction";
import { useCorrections } from "./use-corrections";
import { Tick, WrongBar } from "./wrong-bar";

interface Props {
  message: MessageVerdict;
  urls: string[];
  /** The file or the paste, where it holds this message alone. */
  original?: File | string;
}

export function MessageCorrectionBar({ message, urls, original }: Props): ReactNode {
  const { messages, save, refused } = useCorrections();
  const [isUnreadable, setUnreadable] = useState(false);
  const outline = outlineOf(message, urls);
  const recorded = messages.find((each) => JSON.stringify(each.outline) === JSON.stringify(outline));
  const others = messages.filter((each) => each !== recorded);
  const labels = ([0, 1] as const).filter((label) => message.verdict !== (label ? "malicious" : "benign"));

  function record(label: 0 | 1, whole?: MessageCorrection["whole"]): void {
    save({ messages: [...others, { outline, label, date: today(), whole }] });
  }

  async function keepWhole(label: 0 | 1, isWanted: boolean): Promise<void> {
    try {
      record(label, isWanted ? await wholeOf(original!, outline) : undefined);
    } catch {
      setUnreadable(true);
    }
  }

  return (
    <div role="group" aria-label="Correct the message">
      <WrongBar
        choices={labels.map((label) => ({ name: MESSAGE_KINDS[label], choose: () => record(label) }))}
        recordedAs={recorded && MESSAGE_KINDS[recorded.label]}
        isRefused={refused}
        onUndo={() => save({ messages: others })}
      >
        {recorded && (
          <div className="mt-1 w-full space-y-1.5 text-sm">
            <p className="text-muted">
              {recorded.whole
                ? "The whole message is stored, with nothing masked."
                : "Its sender’s address, its subject, its sender checks and its links are stored, and none of its text."}
            </p>
            {isUnreadable && <p role="alert">The file can no longer be read. Drop it again.</p>}
            {original && (
              <Tick isTicked={Boolean(recorded.whole)} onChange={(isTicked) => keepWhole(recorded.label, isTicked)}>
                Store the whole message, so that the model learns its words too
              </Tick>
            )}
          </div>
        )}
      </WrongBar>
    </div>
  );
}
