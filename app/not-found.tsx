import Link from "next/link";
import type { ReactNode } from "react";

export default function NotFound(): ReactNode {
  return (
    <main className="m-auto space-y-4 p-6 text-center">
      <h1 className="text-xl font-semibold">There is no page at this address</h1>
      <Link href="/" className="button-primary">
        Check a URL
      </Link>
    </main>
  );
}
