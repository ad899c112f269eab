import { type ReactNode, useSyncExternalStore } from "react";
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, type XAxisProps, YAxis } from "recharts";

const never = (): (() => void) => () => {};

/** Recharts writes `style` attributes, which the Content-Security-Policy refuses in HTML from the server. */
export function InBrowser({ children }: { children: ReactNode }): ReactNode {
  const isHydrated = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return isHydrated && children;
}

/** Dashes tell the lines apart where colour cannot. */
const STROKES = [
  ["accent", "none"],
  ["malicious", "7 3"],
  ["benign", "2 3"],
  ["suspicious", "9 3 2 3"],
  ["ink", "4 4"],
  ["muted", "12 4"],
].map(([colour, strokeDasharray]) => ({ stroke: `var(--color-${colour})`, strokeDasharray }));

const AXIS = { stroke: "var(--color-line-strong)", tick: { fill: "var(--color-muted)" }, tickLine: false };
const TOOLTIP = { background: "var(--color-surface)", borderColor: "var(--color-line)", borderRadius: 8 };

interface Axis extends Pick<XAxisProps, "domain" | "ticks" | "scale"> {
  name: string;
  format(value: number): string;
}

interface Props {
  label: string;
  lines: { name: string; points: [x: number, y: number][] }[];
  x: Axis;
  y: Omit<Axis, "name">;
  diagonal?: boolean;
}

export function LinePlot({
  label,
  lines,
  x: { name, format, ...x },
  y: { format: formatY, ...y },
  diagonal,
}: Props): ReactNode {
  const xs = [...new Set(lines.flatMap(({ points }) => points.map(([at]) => at)))].sort((a, b) => a - b);
  const data = xs.map((at) => [at, ...lines.map(({ points }) => points.find((point) => point[0] === at)?.[1])]);
  return (
    <div className="text-xs">
      <div className="h-56">
        <InBrowser>
          <LineChart
            responsive
            width="100%"
            height="100%"
            aria-label={label}
            data={data}
            margin={{ top: 8, right: 16 }}
          >
            <CartesianGrid stroke="var(--color-line)" />
            <XAxis {...AXIS} {...x} type="number" dataKey="0" tickFormatter={format} height={22} />
            <YAxis {...AXIS} {...y} tickFormatter={formatY} width={44} />
            <Tooltip
              contentStyle={TOOLTIP}
              isAnimationActive={false}
              labelFormatter={(at) => `${name}: ${format(Number(at))}`}
              formatter={(value) => formatY(Number(value))}
            />
            {diagonal && (
              <ReferenceLine
                segment={[
                  { x: 0, y: 0 },
                  { x: 1, y: 1 },
                ]}
                stroke={AXIS.stroke}
                strokeDasharray="4 4"
              />
            )}
            {lines.map((line, index) => (
              <Line
                key={line.name}
                {...STROKES[index % STROKES.length]}
                name={line.name}
                dataKey={String(index + 1)}
                strokeWidth={2}
                dot={{ r: 1.5, strokeDasharray: "none" }}
                isAnimationActive={false}
              />
            ))}
          </LineChart>
        </InBrowser>
      </div>
      <p className="pl-7 text-center text-muted">{name}</p>
      {lines.length > 1 && (
        <ul className="mt-2 flex flex-wrap gap-x-4 gap-y-1">
          {lines.map((line, index) => (
            <li key={line.name} className="flex items-center gap-1.5 wrap-anywhere">
              <svg aria-hidden width={24} height={2} className="shrink-0">
                <path d="M0 1h24" strokeWidth={2} {...STROKES[index % STROKES.length]} />
              </svg>
              {line.name}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
