import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

/** What a page shows before it has been given anything. */
export function Invitation({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-10 text-center sm:py-16">
      <span className="rounded-2xl bg-accent-tint p-3.5 text-accent">
        <Icon className="size-8" strokeWidth={1.75} />
      </span>
      <h2 className="mt-5 text-xl font-semibold tracking-tight">{title}</h2>
      <p className="mt-2 max-w-lg text-sm leading-6 text-balance text-muted">{children}</p>
    </div>
  );
}
