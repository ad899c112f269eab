"use client";

import { useState, useSyncExternalStore, type ReactNode } from "react";
import { callApi } from "@/app/components/key/api-key";
import { printable } from "@/lib/scan/inert-text";

interface Call {
  method: string;
  path: string;
  headers: Record<string, string>;
  example?: string;
  needsKey: boolean;
}

const BLOCK = "rounded-lg bg-sunken p-3 font-mono text-xs leading-5 whitespace-pre-wrap wrap-anywhere";
const forShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

async function describe(reply: Response): Promise<string> {
  const own = [...reply.headers].filter(([name]) => /^(?:x-sentinel-|retry-after)/.test(name));
  const isJson = /json(?:;|$)/.test(reply.headers.get("Content-Type") ?? "");
  const body = isJson ? JSON.stringify(await reply.json(), null, 2) : await reply.text();
  const lines = [`Status ${reply.status}`, ...own.map((header) => header.join(": ")), ...body.trimEnd().split("\n")];
  return lines.map(printable).join("\n");
}

export function TryIt({ method, path, headers, example, needsKey }: Call): ReactNode {
  const [body, setBody] = useState(example);
  const [answer, setAnswer] = useState("");
  const origin = useSyncExternalStore(
    () => () => {},
    () => location.origin,
    () => "",
  );
  const command = [
    `curl -i ${origin}${path}`,
    needsKey && '-H "Authorization: Bearer $SENTINEL_API_KEY"',
    ...Object.entries(headers).map((header) => `-H ${forShell(header.join(": "))}`),
    body !== undefined && `--data-raw ${forShell(body)}`,
  ];
  const send = (): Promise<void> =>
    callApi(path, { method, headers, body })
      .then(describe)
      .then(setAnswer, () => setAnswer("The server did not answer."));

  return (
    <div className="space-y-2 pt-1">
      {body !== undefined && (
        <textarea
          aria-label={`Body for ${path}`}
          value={body}
          onChange={({ target }) => setBody(target.value)}
          rows={2}
          spellCheck={false}
          className="field block font-mono"
        />
      )}
      <pre className={BLOCK}>{command.filter(Boolean).join(" ")}</pre>
      <button onClick={send} aria-label={`Send to ${path}`} className="button">
        Send
      </button>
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
