import { Flag, Undo2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useRef, useState } from "react";
import { ignoreSecondClick } from "./use-corrections";

interface Props {
  /** What it may really be. */
  choices: { name: string; choose: () => void }[];
  recordedAs?: string;
  isRefused: boolean;
  onUndo: () => void;
  /** What more there is to choose, once it is recorded. */
  children: ReactNode;
}

/** "This is wrong", under a link's verdict or a message's. */
export function WrongBar({ choices, recordedAs, isRefused, onUndo, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const mainButton = useRef<HTMLButtonElement>(null);

  function answer(choose: () => void): void {
    choose();
    setAsking(false);
    mainButton.current?.focus();
  }

  function status(): string {
    if (isRefused) return "Not recorded: the browser’s storage is full or turned off.";
    if (recordedAs) return `Recorded as ${recordedAs}, in this browser only.`;
    return isAsking ? "What is it?" : "A correction stays in this browser, until you export it to retrain a model.";
  }

  return (
    <div onClickCapture={ignoreSecondClick} className="flex flex-wrap items-center gap-2 p-4 sm:px-6">
      <button
        ref={mainButton}
        type="button"
        className="button"
        onClick={() => (recordedAs ? onUndo() : setAsking(!isAsking))}
      >
        {recordedAs ? <Undo2 className="size-4" /> : <Flag className="size-4" />}
        {recordedAs ? "Undo" : "This is wrong"}
      </button>
      <p aria-live="polite" className={`mx-1 text-sm text-muted ${isAsking ? "" : "min-w-48 flex-1"}`}>
        {status()}
      </p>
      {isAsking ? (
        choices.map(({ name, choose }) => (
          <button key={name} type="button" className="button" onClick={() => answer(choose)}>
            It is {name}
          </button>
        ))
      ) : (
        <Link href="/corrections" prefetch={false} className="link text-sm">
          Your corrections
        </Link>
      )}
      {children}
    </div>
  );
}

interface TickProps {
  isTicked: boolean;
  onChange: (isTicked: boolean) => void;
  children: ReactNode;
}

export function Tick({ isTicked, onChange, children }: TickProps): ReactNode {
  return (
    <label className="flex items-center gap-2 py-0.5 wrap-anywhere">
      <input
        type="checkbox"
        checked={isTicked}
        onChange={({ target }) => onChange(target.checked)}
        className="size-4 shrink-0 accent-accent"
      />
      <span>{children}</span>
    </label>
  );
}
