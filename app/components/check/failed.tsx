import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { UserText } from "../result/user-text";

export function Failed({ message }: { message: string }): ReactNode {
  return (
    <div role="alert" className="card flex gap-4 p-4 sm:p-6">
      <CircleX className="size-8 shrink-0 text-muted sm:size-11" strokeWidth={1.75} />
      <div className="min-w-0 space-y-1">
        <h2 className="text-xl font-semibold tracking-tight">Nothing was checked</h2>
        <p className="text-sm wrap-anywhere">
          <UserText text={message} />
        </p>
      </div>
    </div>
  );
}
