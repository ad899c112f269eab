"use client";

import { EyeOff } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const PAGES = [
  { href: "/", label: "Check" },
  { href: "/bulk", label: "Bulk" },
  { href: "/models", label: "Models" },
  { href: "/api-docs", label: "API" },
];

export function Header(): ReactNode {
  const pathname = usePathname();
  return (
    <header className="flex h-14 shrink-0 items-center gap-4 border-b bg-surface px-4 sm:gap-8 sm:px-6">
      <p className="flex items-center gap-2.5 font-semibold tracking-tight whitespace-nowrap">
        <img src="/icon.svg" alt="" width={28} height={28} />
        <span className="max-[26.5rem]:sr-only">Threat Sentinel</span>
      </p>
      <nav aria-label="Pages" className="flex h-full gap-1 max-sm:ml-auto">
        {PAGES.map(({ href, label }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={href === pathname ? "page" : undefined}
            className="flex items-center border-y-2 border-transparent px-1.5 sm:px-3 text-sm font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <p className="ml-auto hidden items-center gap-2 text-sm text-muted md:flex">
        <EyeOff className="size-4" />
        Links are read as text, never visited
      </p>
    </header>
  );
}
