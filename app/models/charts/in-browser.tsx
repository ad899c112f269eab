import { useSyncExternalStore, type ReactNode } from "react";

const never = (): (() => void) => () => {};

/** Recharts writes `style` attributes, which the Content-Security-Policy refuses in HTML from the server. */
export function InBrowser({ children }: { children: ReactNode }): ReactNode {
  const isHydrated = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return isHydrated && children;
}
