import { ChevronRight, Paperclip, ScanSearch, X } from "lucide-react";
import { useEffect, useEffectEvent, type ReactNode, type RefObject } from "react";
import { FileInput, submitOnEnter, TextBox, useFileDrop } from "../inputs";
import { insertApart, keepLinksApart } from "../links-apart";
import { textOf } from "./clipboard";
import { asksTheSame, edit, EMPTY_DRAFT, run, runFiles, startOver, useChecks } from "./store";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

export function CheckForm({ box }: { box: RefObject<HTMLTextAreaElement | null> }): ReactNode {
  const { draft, view } = useChecks();
  const isHovering = useFileDrop(runFiles);
  // Only such text is in the history, so only such text may be replaced.
  const isChecked = view.state === "judged" && view.check.draft.text === draft.text && !view.check.fileName;

  useEffect(() => keepLinksApart(box.current!, (text) => edit({ text })), [box]);

  // After a check the focus is on the answer, so a paste anywhere but in another field is meant for the box.
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const { target, clipboardData } = event;
    const field = box.current!;
    if (target !== field && (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    const text = textOf(clipboardData!);
    if (!text.trim() && clipboardData!.files.length === 0) return;
    event.preventDefault();
    if (!text.trim()) return runFiles([...clipboardData!.files]);
    field.focus();
    // Fields that were edited since the check are meant for this URL.
    if (isChecked) return asksTheSame(view.draft, draft) ? startOver(text) : edit({ text });
    edit({ text: insertApart(field, text) });
  });
  useEffect(() => {
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, []);

  function clear(): void {
    edit(EMPTY_DRAFT);
    startOver();
    box.current!.focus();
  }

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        void run(draft);
      }}
    >
      <label htmlFor="text" className="mb-1.5 block text-sm font-medium">
        URL or message
      </label>
      <div className="relative">
        <TextBox
          id="text"
          ref={box}
          autoFocus
          enterKeyHint="go"
          placeholder={isHovering ? "Drop to check" : "Paste a link, or a whole message"}
          value={draft.text}
          onText={(text) => edit({ text })}
          // A phone's keyboard pastes by typing, which replaces only what is selected.
          onFocus={(event) => isChecked && event.target.select()}
          onKeyDown={submitOnEnter}
          className={`field block field-sizing-content max-h-56 min-h-22 py-2.5 pr-10 font-mono ${isHovering ? "border-accent bg-accent-tint" : ""}`}
        />
        {(draft.text || view.state !== "empty") && (
          <button
            type="button"
            aria-label="Clear the form"
            onClick={clear}
            className="absolute top-1.5 right-1.5 rounded-md p-2 text-muted hover:bg-sunken hover:text-ink"
          >
            <X className="size-4" />
          </button>
        )}
      </div>
      <RequestFields />
      <div className="flex gap-2">
        <button type="submit" className="button-primary flex-1">
          <ScanSearch className="size-4" />
          Check
        </button>
        <FileInput onFiles={runFiles} className="button">
          <Paperclip className="size-4" />
          E-mail or QR code
        </FileInput>
      </div>
    </form>
  );
}

function RequestFields(): ReactNode {
  const draft = useChecks((checks) => checks.draft);
  const { showsRequest, method, headers, body } = draft;
  return (
    <div>
      <button
        type="button"
        aria-expanded={showsRequest}
        onClick={() => edit({ showsRequest: !showsRequest })}
        className="flex w-full items-center gap-1 rounded py-0.5 text-left text-sm text-muted hover:text-ink"
      >
        <ChevronRight className={`size-4 shrink-0 ${showsRequest ? "rotate-90" : ""}`} />
        Method, headers and body
        {!showsRequest && (method || headers || body) && (
          <span className="ml-auto shrink-0 rounded-full bg-sunken px-2 text-xs leading-5 font-medium">Not sent</span>
        )}
      </button>
      {showsRequest && (
        <div className="mt-0.5 grid gap-1.5 [&_label]:mt-1.5 [&_label]:text-sm [&_label]:font-medium">
          <label htmlFor="method">Method</label>
          <select
            id="method"
            value={method}
            onChange={({ target }) => edit({ method: target.value })}
            className="field"
          >
            <option value="">None</option>
            {METHODS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <label htmlFor="headers">Headers</label>
          <TextBox
            id="headers"
            rows={3}
            placeholder={"User-Agent: Mozilla/5.0\nCookie: theme=dark"}
            value={headers}
            onText={(headers) => edit({ headers })}
            className="field font-mono"
          />
          <label htmlFor="body">Body</label>
          <TextBox
            id="body"
            rows={3}
            placeholder="A form or JSON, as it was sent"
            value={body}
            onText={(body) => edit({ body })}
            className="field font-mono"
          />
        </div>
      )}
    </div>
  );
}
