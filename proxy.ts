import { NextResponse, type NextRequest } from "next/server";
import { refusalOfOtherSite } from "./lib/api/other-sites";
import { getService } from "./lib/api/service";

/** React rebuilds stack traces with `eval`, and Next.js's overlay and hot reload write styles into the page. */
const IS_DEVELOPMENT = process.env.NODE_ENV === "development";

/** Pages show hostile text, so only scripts that carry this reply's nonce may run, and nothing loads from elsewhere. */
export function proxy(request: NextRequest): NextResponse {
  const refusal = refusalOfOtherSite(request, getService());
  if (refusal) return new NextResponse(refusal.message, { status: refusal.status });

  const nonce = btoa(crypto.randomUUID());
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${IS_DEVELOPMENT ? " 'unsafe-eval'" : ""}`,
    `style-src 'self'${IS_DEVELOPMENT ? " 'unsafe-inline'" : ""}`,
    "font-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

  // Next.js reads the nonce for its own script tags from the request's header.
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  return NextResponse.next({ request: { headers }, headers: { "Content-Security-Policy": policy } });
}

export const config = { matcher: "/((?!api/|v\\d/|metrics$|_next/static/).*)" };
