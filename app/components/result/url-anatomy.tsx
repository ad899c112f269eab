import type { ReactNode } from "react";
import { urlParts } from "@/app/text/url-parts";
import type { Result } from "@/lib/core/verdict/result";
import { UserText } from "./user-text";

const PARAMETERS_SHOWN = 6;

export function UrlAnatomy({ result }: { result: Result }): ReactNode {
  const { scheme, userinfo, subdomain, owner, port, path, query, fragment } = urlParts(result);
  const { site } = result;
  // A platform's domain does not say whose page it is.
  const tenant = site?.kind === "tenant" && site.name !== owner && site.name;
  const domainName = result.domain ? "Domain" : "Host";
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-4 gap-y-1.5 text-sm">
      <Part name="Scheme" text={scheme} />
      <Part name="Before the @" text={userinfo} />
      <Part name="Subdomain" text={subdomain} />
      {tenant && <Part name={domainName} text={owner} />}
      {owner && (
        <>
          <dt className="font-medium">{tenant ? "Tenant" : domainName}</dt>
          <dd className="font-mono break-all">
            <strong className="-ml-1.5 rounded bg-accent-tint box-decoration-clone px-1.5 py-0.5 font-bold text-accent">
              <UserText text={tenant || owner} />
            </strong>
          </dd>
        </>
      )}
      {site?.history && (
        <>
          <dt className="text-muted">History</dt>
          <dd>
            {site.history.known ? "Known" : "No record"} before {site.history.before}
          </dd>
        </>
      )}
      <Part name="Port" text={port} />
      <Part name="Path" text={path} />
      <Query query={query} />
      <Part name="Fragment" text={fragment} />
    </dl>
  );
}

function Part({ name, text }: { name: string; text: string }): ReactNode {
  if (!text) return null;
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <Value text={text} />
    </>
  );
}

function Query({ query }: { query: string }): ReactNode {
  const parameters = query.split("&").filter(Boolean);
  if (parameters.length === 0) return null;
  const left = parameters.length - PARAMETERS_SHOWN;
  return (
    <>
      <dt className="text-muted">Query</dt>
      {parameters.slice(0, PARAMETERS_SHOWN).map((parameter, index) => (
        <Value key={index} text={parameter} />
      ))}
      {left > 0 && <dd className="col-start-2 text-muted">and {left} more</dd>}
    </>
  );
}

function Value({ text }: { text: string }): ReactNode {
  return (
    <dd className="col-start-2 line-clamp-3 font-mono break-all">
      <UserText text={text} />
    </dd>
  );
}
