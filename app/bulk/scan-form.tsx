import { FileUp, ScanSearch } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { FileInput, TextBox } from "@/app/components/inputs";
import { keepLinksApart } from "@/app/components/links-apart";
import { inMebibytes, MAX_DOCUMENT_BYTES } from "@/lib/readers/limits";
import { start, useBulk } from "./store";

export function ScanForm({ isHovering, takesFocus }: { isHovering: boolean; takesFocus: boolean }): ReactNode {
  const text = useBulk((bulk) => bulk.text);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => keepLinksApart(box.current!, (text) => useBulk.setState({ text })), []);

  function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form!.requestSubmit();
  }

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        void start([new File([text], "Pasted text")]);
      }}
    >
      <label htmlFor="text" className="mb-1.5 block text-sm font-medium">
        Text
      </label>
      <TextBox
        id="text"
        ref={box}
        required
        autoFocus={takesFocus}
        wrap="off"
        placeholder={"A ticket, a list, rows of a sheet\nor lines of a log"}
        value={text}
        onText={(text) => useBulk.setState({ text })}
        onKeyDown={submitOnControlEnter}
        className="field block h-32 font-mono lg:h-56"
      />
      <button type="submit" className="button-primary w-full">
        <ScanSearch className="size-4" />
        Scan text
      </button>
      <FileInput
        multiple
        onFiles={start}
        className={`mt-6 flex flex-col items-center gap-1 rounded-xl border border-dashed px-4 py-5 text-center transition-colors lg:py-8 ${isHovering ? "border-accent bg-accent-tint" : "border-line-strong hover:bg-sunken"}`}
      >
        <FileUp className="mb-1 size-6 text-accent" strokeWidth={1.75} />
        <span className="text-sm font-medium">
          {isHovering ? "Drop to scan" : "Choose files, or drop files or folders"}
        </span>
        <span className="text-xs leading-5 text-muted">
          Lists, sheets, e-mails, documents, pictures or logs, up to {inMebibytes(MAX_DOCUMENT_BYTES)}
        </span>
      </FileInput>
      <p className="text-xs leading-5 text-muted">This server reads what you give it in memory, and keeps nothing.</p>
    </form>
  );
}
