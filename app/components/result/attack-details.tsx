import type { ReactNode } from "react";
import type { AttackSite } from "@/lib/verdict/result";
import { Excerpt } from "./excerpt";
import { UserText } from "./user-text";

export function AttackDetails({ name, site }: { name: string; site: AttackSite }): ReactNode {
  return (
    <>
      <p className="text-sm wrap-anywhere">
        <strong className="font-semibold">{name}</strong> in the {site.location}
        {site.parameter !== null && (
          <>
            {" parameter "}
            <code className="rounded bg-sunken px-1.5 py-0.5 font-semibold">
              <UserText text={site.parameter} />
            </code>
          </>
        )}
        . Decoded, it reads:
      </p>
      <Excerpt label="Decoded attack">
        <UserText text={site.decoded} />
      </Excerpt>
    </>
  );
}
