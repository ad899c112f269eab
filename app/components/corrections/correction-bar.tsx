import { Flag, Undo2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useRef, useState } from "react";
import { create } from "zustand";
import type { Submission } from "@/lib/core/input/target";
import { hasReason } from "@/lib/core/verdict/finding";
import type { Result } from "@/lib/core/verdict/result";
import { UserText } from "../result/user-text";
import { type Correction, isAbout, KIND_NAMES } from "./correction";
import { looksLikeAttack, maskSecrets, type Secret, secretsIn, type Subject } from "./mask-secrets";
import { ignoreSecondClick, useCorrections } from "./use-corrections";

type Kind = Correction["kind"];

interface Made {
  subject: Subject;
  correction: Correction;
  /** The places of the secrets that were left as written. */
  kept: string[];
}

/** Once masked, two inputs may read the same, so only memory can tell which one a correction was made of. */
const useMade = create<Made[]>(() => []);

/** What the input may really be: anything but what the result already says for sure. */
function alternatives(result: Result): Kind[] {
  const isAttack = hasReason(result, "request-model");
  const said = { benign: "benign", malicious: isAttack ? "attack" : "phishing", suspicious: "", unknown: "" };
  return (Object.keys(KIND_NAMES) as Kind[]).filter((kind) => kind !== said[result.verdict]);
}

export function CorrectionBar({ result, sent }: { result: Result; sent: Submission }): ReactNode {
  const { corrections, save, refused } = useCorrections();
  const [isAsking, setAsking] = useState(false);
  const mainButton = useRef<HTMLButtonElement>(null);
  const headers = Object.keys(sent.headers ?? {}).length > 0 ? sent.headers : undefined;
  const subject: Subject = { url: result.url, method: sent.method ?? "", headers, body: sent.body ?? "" };
  const made = useMade().findLast((each) => isAbout(each.subject, subject));
  const recorded = corrections.find((correction) => isAbout(correction, made?.correction ?? subject));
  const others = corrections.filter((correction) => correction !== recorded);

  function record(kind: Kind, kept: string[]): void {
    const correction: Correction = {
      ...maskSecrets(subject, ({ place }) => kept.includes(place)),
      label: kind === "benign" ? 0 : 1,
      kind,
      date: new Date().toISOString().slice(0, 10),
      isMasked: true,
    };
    useMade.setState((earlier) => [...earlier, { subject, correction, kept }], true);
    save([...others.filter((other) => !isAbout(other, correction)), correction]);
  }

  function choose(kind: Kind): void {
    const attacked = result.explanation?.attacks.map(({ parameter }) => parameter?.toLowerCase()) ?? [];
    const holdsAttack = (secret: Secret): boolean =>
      looksLikeAttack(secret) || attacked.includes(secret.name.toLowerCase());
    record(kind, kind === "attack" ? placesOf(secretsIn(subject).filter(holdsAttack)) : []);
    setAsking(false);
    mainButton.current?.focus();
  }

  function status(): string {
    if (refused) return "Not recorded: the browser’s storage is full or turned off.";
    if (recorded) return `Recorded as ${KIND_NAMES[recorded.kind]}, in this browser only.`;
    return isAsking ? "What is it?" : "A correction stays in this browser, until you export it to retrain a model.";
  }

  return (
    <div onClickCapture={ignoreSecondClick} className="flex flex-wrap items-center gap-2 p-4 sm:px-6">
      <button
        ref={mainButton}
        type="button"
        className="button"
        onClick={() => (recorded ? save(others) : setAsking(!isAsking))}
      >
        {recorded ? <Undo2 className="size-4" /> : <Flag className="size-4" />}
        {recorded ? "Undo" : "This is wrong"}
      </button>
      <p aria-live="polite" className={`mx-1 text-sm text-muted ${isAsking ? "" : "min-w-48 flex-1"}`}>
        {status()}
      </p>
      {isAsking ? (
        alternatives(result).map((kind) => (
          <button key={kind} type="button" className="button" onClick={() => choose(kind)}>
            It is {KIND_NAMES[kind]}
          </button>
        ))
      ) : (
        <Link href="/corrections" prefetch={false} className="link text-sm">
          Your corrections
        </Link>
      )}
      {recorded && made && (
        <SecretChoices
          places={placesOf(secretsIn(subject))}
          kept={made.kept}
          onChange={(kept) => record(recorded.kind, kept)}
        />
      )}
    </div>
  );
}

function placesOf(secrets: Secret[]): string[] {
  return [...new Set(secrets.map(({ place }) => place))];
}

interface SecretChoicesProps {
  places: string[];
  kept: string[];
  onChange: (kept: string[]) => void;
}

function SecretChoices({ places, kept, onChange }: SecretChoicesProps): ReactNode {
  if (places.length === 0) return null;
  return (
    <fieldset className="mt-1 flex w-full min-w-0 flex-wrap gap-x-5 gap-y-1 text-sm">
      <legend className="mb-1.5 text-muted">
        Passwords, tokens and cookies are masked. Tick one to store it as written, if the model must learn from it.
      </legend>
      {places.map((place) => (
        <label key={place} className="flex items-center gap-2 py-0.5 wrap-anywhere">
          <input
            type="checkbox"
            checked={kept.includes(place)}
            onChange={({ target }) =>
              onChange(target.checked ? [...kept, place] : kept.filter((each) => each !== place))
            }
            className="size-4 shrink-0 accent-accent"
          />
          <UserText text={place} />
        </label>
      ))}
    </fieldset>
  );
}
