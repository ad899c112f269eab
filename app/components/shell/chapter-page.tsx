import Link from "next/link";
import type { ReactNode } from "react";

interface Props {
  title: string;
  intro: ReactNode;
  chapters: { id: string; title: string }[];
  children: ReactNode;
}

/** A long page, with links to its chapters beside it. */
export function ChapterPage({ title, intro, chapters, children }: Props): ReactNode {
  return (
    <div className="flex-1 lg:grid lg:grid-cols-[15rem_minmax(0,1fr)]">
      <aside aria-labelledby="title" className="border-b bg-surface lg:border-r lg:border-b-0">
        <div className="space-y-3 p-4 sm:p-6 lg:sticky lg:top-0">
          <h1 id="title" className="text-lg font-semibold tracking-tight">
            {title}
          </h1>
          <p className="text-sm leading-6 text-muted">{intro}</p>
          <nav aria-label="On this page" className="-mx-2 flex flex-wrap gap-1 lg:flex-col">
            {chapters.map(({ id, title }) => (
              // After a plain anchor, Next.js would ignore Back.
              <Link
                prefetch={false}
                key={id}
                href={`#${id}`}
                className="rounded-lg px-2 py-1.5 text-sm font-medium text-accent hover:bg-sunken"
              >
                {title}
              </Link>
            ))}
          </nav>
        </div>
      </aside>
      <main className="mx-auto w-full max-w-6xl space-y-10 p-4 sm:p-6">{children}</main>
    </div>
  );
}
