"use client";

import { Download, Flag, Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Correction, KIND_NAMES, toCsv } from "@/app/components/corrections/correction";
import { MESSAGE_KINDS, type MessageCorrection, toArchive } from "@/app/components/corrections/message-correction";
import { ignoreSecondClick, useCorrections } from "@/app/components/corrections/use-corrections";
import { download } from "@/app/components/download";
import { Excerpt } from "@/app/components/result/boxes";
import { UserLines } from "@/app/components/result/user-text";
import { Invitation } from "@/app/components/shell/invitation";
import { counted } from "@/lib/scan/wording";

export function CorrectionList(): ReactNode {
  const { corrections, messages, damaged, save } = useCorrections();
  return (
    <div onClickCapture={ignoreSecondClick} className="space-y-4">
      {damaged.length > 0 && (
        <div role="alert" className="notice flex-wrap items-center">
          <TriangleAlert className="size-5 shrink-0 text-suspicious" />
          <p className="min-w-48 flex-1">Some of what this browser stored is damaged. It is kept, but not exported.</p>
          <button
            type="button"
            className="button"
            onClick={() => download("damaged-corrections.json", "application/json", JSON.stringify(damaged, null, 2))}
          >
            Save it as it is
          </button>
          <button type="button" className="button" onClick={() => confirm("Discard it?") && save({ damaged: [] })}>
            Discard it
          </button>
        </div>
      )}
      {corrections.length + messages.length === 0 ? (
        <div className="card">
          <Invitation icon={Flag} title="There are none yet">
            “This is wrong”, under any result, records what the link, the request or the message really is.
          </Invitation>
        </div>
      ) : (
        <>
          <div className="flex flex-wrap gap-2">
            <Export
              count={corrections.length}
              noun="correction"
              onClick={() => download("corrections.csv", "text/csv", toCsv(corrections))}
            />
            {["honest", "bad"].map((name, label) => {
              const alike = messages.filter((message) => message.label === label);
              return (
                <Export
                  key={name}
                  count={alike.length}
                  noun={`${name} message`}
                  onClick={() => download(`${name}-mail.zip`, "application/zip", toArchive(alike))}
                />
              );
            })}
            <button
              type="button"
              className="button"
              onClick={() => confirm("Delete all corrections?") && save({ corrections: [], messages: [] })}
            >
              <Trash2 className="size-4" />
              Delete all
            </button>
          </div>
          <ul aria-label="Corrections" className="card divide-y">
            {messages
              .map((message, index) => (
                <Item
                  key={index}
                  kind={MESSAGE_KINDS[message.label]}
                  date={message.date}
                  lines={linesOfMessage(message)}
                  name={`message ${index + 1}`}
                  onDelete={() => save({ messages: messages.toSpliced(index, 1) })}
                />
              ))
              .reverse()}
            {corrections
              .map((correction, index) => (
                <Item
                  key={index}
                  kind={KIND_NAMES[correction.kind]}
                  date={correction.date}
                  lines={linesOfRequest(correction)}
                  name={`correction ${index + 1}`}
                  onDelete={() => save({ corrections: corrections.toSpliced(index, 1) })}
                />
              ))
              .reverse()}
          </ul>
        </>
      )}
    </div>
  );
}

function Export({ count, noun, onClick }: { count: number; noun: string; onClick(): void }): ReactNode {
  if (count === 0) return null;
  return (
    <button type="button" className="button-primary py-1.5" onClick={onClick}>
      <Download className="size-4" />
      Export {counted(count, noun)}
    </button>
  );
}

function linesOfRequest({ method, url, headers = {}, body }: Correction): string[] {
  return [`${method} ${url}`.trim(), ...Object.entries(headers).map((header) => header.join(": ")), body];
}

function linesOfMessage({ outline: { from, subject, links }, whole }: MessageCorrection): string[] {
  return [
    `From: ${from}`,
    `Subject: ${subject}`,
    whole ? "The whole message is stored, with nothing masked." : "",
    ...links,
  ].filter(Boolean);
}

interface ItemProps {
  kind: string;
  date: string;
  lines: string[];
  name: string;
  onDelete(): void;
}

function Item({ kind, date, lines, name, onDelete }: ItemProps): ReactNode {
  return (
    <li className="space-y-2 px-4 py-3">
      <div className="flex items-center justify-between gap-4">
        <p className="text-sm text-muted">
          Recorded as <strong className="font-semibold text-ink">{kind}</strong> on{" "}
          <time className="whitespace-nowrap">{date}</time>
        </p>
        <button type="button" className="button" aria-label={`Delete ${name}`} onClick={onDelete}>
          <Trash2 className="size-4" />
        </button>
      </div>
      <Excerpt label={`Text of ${name}`}>
        <UserLines text={lines.join("\n").trim()} />
      </Excerpt>
    </li>
  );
}
