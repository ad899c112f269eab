import type { ReactNode } from "react";
import type { Card } from "@/lib/core/engine/card";
import { Panel } from "../panel";

const CLASSES = [
  { name: "Lower case", pattern: /[a-z]/, colour: "text-accent" },
  { name: "Upper case", pattern: /[A-Z]/, colour: "text-benign" },
  { name: "Digits", pattern: /\d/, colour: "text-malicious" },
  { name: "Signs", pattern: /[^]/, colour: "text-ink" },
];

export function CharacterMap({ points }: { points: NonNullable<Card["characterMap"]> }): ReactNode {
  const place = (axis: "x" | "y", value: number): string => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return `${(4 + (92 * (value - low)) / (high - low || 1)).toFixed(1)}%`;
  };
  return (
    <Panel
      title="Map of the characters"
      note="The CBOW vectors, flattened by t-SNE. Characters that stand in like places in URLs lie together."
    >
      <svg
        role="img"
        aria-label={`t-SNE map of ${points.length} characters`}
        className="h-96 w-full rounded-lg bg-sunken fill-current font-mono text-sm font-semibold"
      >
        {points.map(({ character, x, y }) => (
          <text
            key={character}
            x={place("x", x)}
            y={place("y", y)}
            textAnchor="middle"
            dominantBaseline="middle"
            className={`fill-current ${CLASSES.find(({ pattern }) => pattern.test(character))?.colour}`}
          >
            {character.trim() || "␣"}
          </text>
        ))}
      </svg>
      <ul className="flex flex-wrap gap-x-4 text-xs font-medium">
        {CLASSES.map(({ name, colour }) => (
          <li key={name} className={colour}>
            {name}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
