import type { ReactNode } from "react";
import type { Attack } from "@/lib/core/verdict/result";
import { Excerpt } from "./boxes";
import { UserText } from "./user-text";
import { ATTACK_NAMES } from "./verdict-style";

export function AttackList({ attacks }: { attacks: Attack[] }): ReactNode {
  return (
    <ul aria-label="Attacks" className="space-y-4">
      {attacks.map(({ kind, location, parameter, decoded }, index) => (
        <li key={index} className="space-y-2">
          <p className="text-sm wrap-anywhere">
            <strong className="font-semibold">{ATTACK_NAMES[kind]}</strong> in the {location}
            {parameter !== null && (
              <>
                {location === "header" || location === "cookie" ? " " : " parameter "}
                <code className="rounded bg-sunken px-1.5 py-0.5 font-semibold">
                  <UserText text={parameter} />
                </code>
              </>
            )}
            . Decoded, it reads:
          </p>
          <Excerpt label="Decoded attack">
            <UserText text={decoded} />
          </Excerpt>
        </li>
      ))}
    </ul>
  );
}
