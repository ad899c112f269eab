"use client";

import { EyeOff } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const PAGES = [
  { href: "/", label: "Check" },
  { href: "/bulk", label: "Bulk" },
  { href: "/corrections", label: "Corrections" },
  { href: "/models", label: "Models" },
  { href: "/api-docs", label: "API" },
];

export function Header(): ReactNode {
  const pathname = usePathname();
  return (
    <header className="flex h-14 shrink-0 items-center gap-2 border-b bg-surface px-3 sm:gap-8 sm:px-6">
      <p className="flex shrink-0 items-center gap-2.5 font-semibold tracking-tight whitespace-nowrap">
        <img src="/icon.svg" alt="" width={28} height={28} />
        <span className="max-sm:sr-only">Threat Sentinel</span>
      </p>
      <nav aria-label="Pages" className="flex h-full max-sm:flex-1 max-sm:justify-around sm:gap-1">
        {PAGES.map(({ href, label }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={href === pathname ? "page" : undefined}
            className="flex items-center border-y-2 border-transparent px-0.5 text-[0.8125rem] font-medium text-muted sm:px-3 sm:text-sm -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <p className="ml-auto hidden items-center gap-2 text-sm text-muted lg:flex">
        <EyeOff className="size-4" />
        Links are read as text, never visited
      </p>
    </header>
  );
}
