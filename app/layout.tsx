import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getService } from "@/lib/api/service";
import { KeyBar } from "./components/api/key-bar";
import { Header } from "./components/shell/header";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Threat Sentinel", template: "%s · Threat Sentinel" },
  description: "Tells whether a URL is dangerous from its text alone, without visiting it.",
};

// The Content-Security-Policy's nonce is new for each reply, so no page can be rendered ahead of time.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body className="flex min-h-dvh flex-col bg-canvas text-ink antialiased">
        <Header />
        {getService().settings.apiKey !== undefined && <KeyBar />}
        {children}
      </body>
    </html>
  );
}
