import { Fragment, type ReactNode } from "react";
import type { Result } from "@/lib/core/verdict/result";
import { adviceFor, describeSite, headingOf, mainReasonOf } from "./plain-words";
import { UserText } from "./user-text";
import { scoreOf, styleOf, type VerdictStyle } from "./verdict-style";

export function VerdictBanner({ result }: { result: Result }): ReactNode {
  return (
    <Banner
      style={styleOf(result)}
      title={headingOf(result)}
      score={scoreOf(result)}
      lines={[
        ["Whose it is", (result.hop ?? result).site && <Controller result={result} />],
        ["Why", <UserText key="why" text={mainReasonOf(result)} />],
        ["What to do", adviceFor(result)],
      ]}
    />
  );
}

/** Who controls the address that decided. */
export function Controller({ result }: { result: Result }): ReactNode {
  const { site } = result.hop ?? result;
  if (!site) return null;
  return (
    <>
      {result.hop && "The link carries a second address, which decided the verdict. "}
      <strong className="font-mono font-bold">
        <UserText text={site.name} />
      </strong>{" "}
      {describeSite(site, result)}
    </>
  );
}

interface Props {
  style: VerdictStyle;
  title: string;
  score?: string;
  /** A line with nothing to say is left out. */
  lines: [name: string, content: ReactNode][];
}

export function Banner({ style: { Icon, text, tint }, title, score, lines }: Props): ReactNode {
  return (
    <header className={`space-y-3 p-4 sm:px-6 sm:py-5 ${tint}`}>
      <div className="flex items-center gap-3 sm:gap-4">
        <Icon className={`size-8 shrink-0 sm:size-11 ${text}`} strokeWidth={1.75} />
        <h2 className={`flex-1 text-xl leading-tight font-semibold tracking-tight sm:text-2xl ${text}`}>{title}</h2>
        {score && (
          <p className="text-right">
            <span className={`block text-2xl font-semibold tabular-nums sm:text-3xl ${text}`}>{score}</span>{" "}
            <span className="block text-xs text-muted max-sm:w-16">threat probability</span>
          </p>
        )}
      </div>
      <dl className="grid gap-x-4 text-sm leading-6 sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-1">
        {lines.map(
          ([name, content]) =>
            content && (
              <Fragment key={name}>
                <dt className="text-muted max-sm:text-xs max-sm:not-first:mt-2">{name}</dt>
                <dd className="wrap-anywhere last:font-medium">{content}</dd>
              </Fragment>
            ),
        )}
      </dl>
    </header>
  );
}
