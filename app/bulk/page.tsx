import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BulkScanner } from "./bulk-scanner";

export const metadata: Metadata = { title: "Bulk" };

export default function BulkPage(): ReactNode {
  return <BulkScanner />;
}
