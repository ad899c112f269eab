"use client";

import { createContext, use, useState, type Dispatch, type ReactNode, type SetStateAction } from "react";
import type { Submission } from "@/lib/input/target";
import type { Result } from "@/lib/verdict/result";

export interface Check {
  submission: Submission;
  result: Result;
}

type History = [Check[], Dispatch<SetStateAction<Check[]>>];

const HistoryContext = createContext<History | null>(null);

/** Holds this tab's checks across pages. Memory only: URLs carry tokens, and browsers write session storage to disk. */
export function HistoryProvider({ children }: { children: ReactNode }): ReactNode {
  return <HistoryContext value={useState<Check[]>([])}>{children}</HistoryContext>;
}

export function useHistory(): History {
  return use(HistoryContext)!;
}
