import { FileUp, ScanSearch } from "lucide-react";
import type { ChangeEvent, KeyboardEvent, ReactNode } from "react";
import { VERBATIM } from "@/app/components/check/check-form";
import { inMebibytes, MAX_DOCUMENT_BYTES } from "@/lib/scan/formats/limits";
import { useFileDrop } from "./use-file-drop";

interface Props {
  text: string;
  onText: (text: string) => void;
  onScan: (files: File[]) => void;
}

export function ScanForm({ text, onText, onScan }: Props): ReactNode {
  const isHovering = useFileDrop(onScan);

  function scanChosen({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) onScan([...target.files]);
    // Otherwise choosing the same file again would do nothing.
    target.value = "";
  }

  function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form!.requestSubmit();
  }

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        onScan([new File([text], "Pasted text")]);
      }}
    >
      <label htmlFor="text" className="mb-1.5 block text-sm font-medium">
        Text
      </label>
      <textarea
        {...VERBATIM}
        id="text"
        required
        wrap="off"
        placeholder={"A ticket, a list, rows of a sheet\nor lines of a log"}
        value={text}
        onChange={(event) => onText(event.target.value)}
        onKeyDown={submitOnControlEnter}
        className="field block h-32 font-mono lg:h-56"
      />
      <button type="submit" className="button-primary w-full">
        <ScanSearch className="size-4" />
        Scan text
      </button>
      <label
        className={`relative mt-6 flex cursor-pointer flex-col items-center gap-1 rounded-xl border border-dashed px-4 py-5 text-center outline-offset-2 outline-accent transition-colors has-focus-visible:outline-2 lg:py-8 ${isHovering ? "border-accent bg-accent-tint" : "border-line-strong hover:bg-sunken"}`}
      >
        <input type="file" multiple onChange={scanChosen} className="sr-only" />
        <FileUp className="mb-1 size-6 text-accent" strokeWidth={1.75} />
        <span className="text-sm font-medium">{isHovering ? "Drop to scan" : "Choose files, or drop them here"}</span>
        <span className="text-xs leading-5 text-muted">
          .txt, .csv, .xlsx, .eml, .msg, .log or .gz, up to {inMebibytes(MAX_DOCUMENT_BYTES)}
        </span>
      </label>
      <p className="text-xs leading-5 text-muted">This server reads what you give it in memory, and keeps nothing.</p>
    </form>
  );
}
