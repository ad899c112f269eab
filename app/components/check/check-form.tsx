import { ChevronRight, ScanSearch } from "lucide-react";
import { useEffect, useEffectEvent, useRef, type ClipboardEvent, type ReactNode } from "react";
import type { Submission } from "@/lib/input/target";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/** Keeps the browser from saving or "correcting" the text, and from sending it to a spelling service. */
export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false };

interface Props {
  draft: Submission;
  onChange: (draft: Submission) => void;
  onSubmit: () => void;
}

export function CheckForm({ draft, onChange, onSubmit }: Props): ReactNode {
  const { url, method = "", body = "" } = draft;
  const box = useRef<HTMLInputElement>(null);

  // The box has the focus from the first paint, so a quick paste can land before React listens.
  const adoptEarlyText = useEffectEvent(() => onChange({ ...draft, url: box.current!.value }));
  useEffect(() => adoptEarlyText(), []);

  // The box would turn line breaks into spaces, and the server needs them to tell a folded link from a list of links.
  function keepLineBreaks(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData("text").trim();
    if (!pasted.includes("\n")) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    onChange({ ...draft, url: value.slice(0, selectionStart!) + pasted + value.slice(selectionEnd!) });
  }

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <label className="block space-y-1.5">
        <span className="block text-sm font-medium">URL</span>
        <input
          {...VERBATIM}
          ref={box}
          autoFocus
          inputMode="url"
          enterKeyHint="go"
          placeholder="https://example.com/login"
          value={url}
          onChange={(event) => onChange({ ...draft, url: event.target.value })}
          onPaste={keepLineBreaks}
          className="field py-2.5 font-mono"
        />
      </label>
      <details className="group">
        <summary className="flex items-center gap-1 rounded py-0.5 text-sm text-muted hover:text-ink">
          <ChevronRight className="size-4 group-open:rotate-90" />
          Request method and body
          {(method || body) && (
            <span className="ml-auto rounded-full bg-accent-tint px-2 text-xs leading-5 font-medium text-accent">
              Included
            </span>
          )}
        </summary>
        <div className="mt-2 grid gap-1.5">
          <label htmlFor="method" className="text-sm font-medium">
            Method
          </label>
          <select
            id="method"
            value={method}
            onChange={(event) => onChange({ ...draft, method: event.target.value })}
            className="field"
          >
            <option value="">None</option>
            {METHODS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <label htmlFor="body" className="mt-1.5 text-sm font-medium">
            Body
          </label>
          <textarea
            {...VERBATIM}
            id="body"
            rows={4}
            placeholder="A form or JSON, as it was sent"
            value={body}
            onChange={(event) => onChange({ ...draft, body: event.target.value })}
            className="field font-mono"
          />
        </div>
      </details>
      <button type="submit" className="button-primary w-full">
        <ScanSearch className="size-4" />
        Check URL
      </button>
    </form>
  );
}
