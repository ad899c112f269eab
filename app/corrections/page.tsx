import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CorrectionList } from "./correction-list";

export const metadata: Metadata = { title: "Corrections" };

const COMMANDS = [
  "npm run train -- --from models/link --data corrections.csv",
  "npm run train-message -- --honest honest-mail.zip --bad bad-mail.zip --out runs/our-mail",
];

export default function CorrectionsPage(): ReactNode {
  return (
    <main className="mx-auto w-full max-w-5xl space-y-4 p-4 sm:p-6">
      <h1 className="text-xl font-semibold tracking-tight">Your corrections</h1>
      <p className="max-w-3xl text-sm leading-6 text-muted">
        They stay in this browser, and change no verdict until a model learns them. Export them, with whatever may be a
        secret masked, and teach a detector or the message model:
      </p>
      <pre className="card px-4 py-2.5 text-[0.8125rem] whitespace-pre-wrap">{COMMANDS.join("\n")}</pre>
      <CorrectionList />
    </main>
  );
}
