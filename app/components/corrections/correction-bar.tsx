import type { ReactNode } from "react";
import { create } from "zustand";
import type { Submission } from "@/lib/core/input/target";
import { hasReason } from "@/lib/core/verdict/finding";
import type { Result } from "@/lib/core/verdict/result";
import { UserText } from "../result/user-text";
import { type Correction, isAbout, KIND_NAMES, today } from "./correction";
import { looksLikeAttack, maskSecrets, type Secret, secretsIn, type Subject } from "./mask-secrets";
import { useCorrections } from "./use-corrections";
import { Tick, WrongBar } from "./wrong-bar";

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
      date: today(),
      isChosen: true,
    };
    useMade.setState((earlier) => [...earlier, { subject, correction, kept }], true);
    save({ corrections: [...others.filter((other) => !isAbout(other, correction)), correction] });
  }

  /** A parameter in JSON is named by its path. */
  function isFlagged({ name }: Secret): boolean {
    const attacks = result.explanation?.attacks ?? [];
    return attacks.some(
      ({ parameter }) => parameter && `.${parameter}`.toLowerCase().endsWith(`.${name.toLowerCase()}`),
    );
  }

  function choose(kind: Kind): void {
    const holdsAttack = (secret: Secret): boolean => looksLikeAttack(secret) || isFlagged(secret);
    record(kind, kind === "attack" ? placesOf(secretsIn(subject).filter(holdsAttack)) : []);
  }

  return (
    <WrongBar
      choices={alternatives(result).map((kind) => ({ name: KIND_NAMES[kind], choose: () => choose(kind) }))}
      recordedAs={recorded && KIND_NAMES[recorded.kind]}
      isRefused={refused}
      onUndo={() => save({ corrections: others })}
    >
      {recorded && made && (
        <SecretChoices
          places={placesOf(secretsIn(subject))}
          flagged={placesOf(secretsIn(subject).filter(isFlagged))}
          kept={made.kept}
          onChange={(kept) => record(recorded.kind, kept)}
        />
      )}
    </WrongBar>
  );
}

function placesOf(secrets: Secret[]): string[] {
  return [...new Set(secrets.map(({ place }) => place))];
}

interface SecretChoicesProps {
  places: string[];
  /** Those that the detector took for an attack. */
  flagged: string[];
  kept: string[];
  onChange: (kept: string[]) => void;
}

function SecretChoices({ places, flagged, kept, onChange }: SecretChoicesProps): ReactNode {
  if (places.length === 0) return null;
  return (
    <fieldset className="mt-1 flex w-full min-w-0 flex-wrap gap-x-5 gap-y-1 text-sm">
      <legend className="mb-1.5 text-muted">
        These may be secrets, so they are masked. Tick the one that the verdict was wrong about: a model learns nothing
        from a masked value.
      </legend>
      {places.map((place) => (
        <Tick
          key={place}
          isTicked={kept.includes(place)}
          onChange={(isTicked) => onChange(isTicked ? [...kept, place] : kept.filter((each) => each !== place))}
        >
          <UserText text={place} />
          {flagged.includes(place) && <span className="text-muted"> (flagged)</span>}
        </Tick>
      ))}
    </fieldset>
  );
}
