import type { ReactNode } from "react";
import type { Operation, Schema } from "./document";
import { Fields, TypeName } from "./fields";
import { TryIt } from "./try-it";

/** For each type of body that is a file, the name under which its example is sent. */
const EXAMPLE_FILES: Record<string, string> = {
  "application/octet-stream": "links.txt",
  "message/rfc822": "message.eml",
};

function examplesOf(fields: { name: string; schema: Schema }[]): string[][] {
  return fields.flatMap(({ name, schema }) => [schema.example ?? []].flat().map((example) => [name, example]));
}

function asObject(fields: { name: string; required?: boolean; schema: Schema }[]): Schema {
  return {
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1">
      <h3 className="section-title">{title}</h3>
      {children}
    </div>
  );
}

export function OperationCard({ operation, hasKey }: { operation: Operation; hasKey: boolean }): ReactNode {
  const { operationId, method, path, summary, description, parameters = [], requestBody, responses } = operation;
  const [bodyType, body] = Object.entries(requestBody?.content ?? {}).at(0) ?? [];
  const replyHeaders = Object.entries(Object.values(responses)[0].headers ?? {});
  const [headers, query] = ["header", "query"].map((place) => parameters.filter((each) => each.in === place));
  const sampleQuery = String(new URLSearchParams(examplesOf(query)));
  return (
    <section id={operationId} className="card scroll-mt-4 space-y-5 p-4 sm:p-6">
      <div className="space-y-1">
        <h2 className="font-mono font-semibold wrap-anywhere">
          <span className="mr-1 rounded-md bg-accent-tint px-2 py-1 text-sm text-accent">{method}</span> {path}
        </h2>
        <p className="pt-1 text-sm text-muted">
          {summary}. {description}
        </p>
      </div>
      {Object.entries({ Headers: headers, Query: query }).map(
        ([title, fields]) =>
          fields.length > 0 && (
            <Part key={title} title={title}>
              <Fields schema={asObject(fields)} />
            </Part>
          ),
      )}
      {body?.schema.$ref && (
        <Part title="Body">
          <Fields schema={body.schema} />
        </Part>
      )}
      <Part title="Replies">
        <dl className="divide-y text-sm">
          {Object.entries(responses).map(([status, { description, content = {} }]) => (
            <div key={status} className="grid grid-cols-[3rem_minmax(0,1fr)] py-2">
              <dt className="font-mono">{status}</dt>
              <dd>
                {description} {content["application/json"] && <TypeName schema={content["application/json"].schema} />}
              </dd>
            </div>
          ))}
        </dl>
      </Part>
      {replyHeaders.length > 0 && (
        <Part title="Reply headers">
          <Fields schema={asObject(replyHeaders.map(([name, { schema }]) => ({ name, schema, required: true })))} />
        </Part>
      )}
      <Part title="Try it">
        <TryIt
          method={method}
          path={path}
          query={sampleQuery && `?${sampleQuery}`}
          headers={Object.fromEntries(examplesOf(headers))}
          exampleFile={bodyType && EXAMPLE_FILES[bodyType]}
          example={typeof body?.example === "object" ? JSON.stringify(body.example) : (body?.example as string)}
          takesFileName={headers.some(({ name }) => name === "File-Name")}
          needsKey={hasKey && operation.security.length > 0}
        />
      </Part>
    </section>
  );
}
