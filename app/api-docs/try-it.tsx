"use client";

import { FileUp, Send } from "lucide-react";
import { useSyncExternalStore, type ReactNode } from "react";
import { quote } from "shlex";
import { create } from "zustand";
import { callApi } from "@/app/components/api/api-key";
import { CopyButton } from "@/app/components/copy-button";
import { FileInput, TextBox } from "@/app/components/inputs";
import { printable } from "@/lib/scan/inert-text";

interface Call {
  method: string;
  path: string;
  /** With its `?`, or empty. */
  query: string;
  headers: Record<string, string>;
  example?: string;
  /** Where the body is a file, the name under which the example is sent. */
  exampleFile?: string;
  takesFileName: boolean;
  needsKey: boolean;
}

interface Trial {
  text?: string;
  file?: File;
  answer?: string;
}

/** What was typed and answered for each path. It outlives a visit to another page. */
const useTrials = create<Record<string, Trial | undefined>>(() => ({}));

const BLOCK = "rounded-lg bg-sunken p-3 font-mono text-xs leading-5 whitespace-pre-wrap wrap-anywhere";

async function describe(reply: Response): Promise<string> {
  const own = [...reply.headers].filter(([name]) => /^(?:x-sentinel-|retry-after)/.test(name));
  const isJson = /json(?:;|$)/.test(reply.headers.get("Content-Type") ?? "");
  const body = isJson ? JSON.stringify(await reply.json(), null, 2) : await reply.text();
  const lines = [`Status ${reply.status}`, ...own.map((header) => header.join(": ")), ...body.trimEnd().split("\n")];
  return lines.map(printable).join("\n");
}

export function TryIt({
  method,
  path,
  query,
  headers: given,
  example,
  exampleFile,
  takesFileName,
  needsKey,
}: Call): ReactNode {
  const { text = example, file, answer } = useTrials((trials) => trials[path]) ?? {};
  const update = (changes: Trial): void => useTrials.setState((all) => ({ [path]: { ...all[path], ...changes } }));
  const origin = useSyncExternalStore(
    () => () => {},
    () => location.origin,
    () => "",
  );
  const fileName = file?.name ?? exampleFile;
  const headers = fileName && takesFileName ? { ...given, "File-Name": encodeURIComponent(fileName) } : given;
  const target = path.replace("{host}", "site.example") + query;
  const command = [
    `curl -i ${quote(origin + target)}`,
    needsKey && '-H "Authorization: Bearer $SENTINEL_API_KEY"',
    ...Object.entries(headers).map((header) => `-H ${quote(header.join(": "))}`),
    file ? `--data-binary ${quote(`@${file.name}`)}` : text !== undefined && `--data-raw ${quote(text)}`,
  ]
    .filter(Boolean)
    .join(" ");

  async function send(): Promise<void> {
    update({ answer: "Sending…" });
    const reply = callApi(target, { method, headers, body: file ?? text });
    update({ answer: await reply.then(describe).catch(() => "The server did not answer.") });
  }

  return (
    <div className="space-y-2 pt-1">
      {text !== undefined && !file && (
        <label className="block space-y-1 text-xs text-muted">
          <span className="block">Body for {path}</span>
          <TextBox
            value={text}
            // As React takes the page over, it puts the example back.
            readOnly={!origin}
            onText={(text) => update({ text })}
            className="field block field-sizing-content max-h-64 min-h-16 font-mono text-ink"
          />
        </label>
      )}
      <pre className={BLOCK}>{command}</pre>
      <div className="flex flex-wrap gap-2">
        <button type="button" onClick={send} aria-label={`Send to ${path}`} className="button-primary py-1.5">
          <Send className="size-4" />
          Send
        </button>
        <CopyButton label={`Copy command for ${path}`} copy={() => ({ text: command, name: "the command" })}>
          Copy command
        </CopyButton>
        {exampleFile && !file && (
          <FileInput onFiles={([chosen]) => update({ file: chosen })} className="button">
            <FileUp className="size-4" />
            Use a file of yours
          </FileInput>
        )}
        {file && (
          <button type="button" onClick={() => update({ file: undefined })} className="button">
            Use the example
          </button>
        )}
        {answer && (
          <CopyButton
            label={`Copy reply from ${path}`}
            copy={() => ({
              text: answer.replace(/^Status.*(?:\n(?:x-sentinel-|retry-after).*)*\n(?=.)/, ""),
              name: "the reply",
            })}
          >
            Copy reply
          </CopyButton>
        )}
      </div>
      <div role="status">
        {answer && (
          <pre tabIndex={0} className={`${BLOCK} max-h-96 overflow-y-auto`}>
            {answer}
          </pre>
        )}
      </div>
    </div>
  );
}
