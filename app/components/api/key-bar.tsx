"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { callApi, setKey, useLacksKey } from "./api-key";

const WRONG = "That is not this server's key.";

/** Says why the key cannot be used, or nothing where it can. */
async function faultOf(key: string): Promise<string> {
  if (!/^[!-~]+$/.test(key)) return WRONG;
  try {
    // The key is checked before the body, so 400 for an empty one means that the key was right.
    const reply = await callApi("/api/classify", { method: "POST" }, key);
    if (reply.status === 400) return "";
    return reply.status === 401 ? WRONG : (await reply.json()).error.message;
  } catch {
    return "The server did not answer.";
  }
}

export function KeyBar(): ReactNode {
  const [fault, setFault] = useState("");
  if (!useLacksKey()) return null;

  async function submit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const key = String(new FormData(event.currentTarget).get("key")).trim();
    const found = await faultOf(key);
    setFault(found);
    if (!found) setKey(key);
  }

  return (
    <form
      aria-label="Unlock this server"
      onSubmit={submit}
      className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b bg-accent-tint px-4 py-3 text-sm sm:px-6"
    >
      <label htmlFor="api-key" className="flex items-center gap-2 font-medium">
        <KeyRound className="size-4 text-accent" />
        This server needs an API key
      </label>
      <div className="flex w-full gap-2 sm:w-96">
        <input id="api-key" name="key" type="password" required autoComplete="current-password" className="field" />
        <button className="button-primary shrink-0 py-2">Use key</button>
      </div>
      <p role="status" className={fault ? "font-medium text-malicious" : "text-muted"}>
        {fault || "It is kept in this tab only."}
      </p>
    </form>
  );
}
