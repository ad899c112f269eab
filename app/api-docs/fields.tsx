import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import { nameOf, SCHEMAS, type Schema } from "./document";

/** An object's fields, with those of the objects inside it under dotted names. */
function fieldsOf({ properties = {}, required = [] }: Schema, prefix = ""): [string, Schema, boolean][] {
  return Object.entries(properties).flatMap(([name, field]) => [
    [prefix + name, field, required.includes(name)],
    ...fieldsOf(field.items ?? field, `${prefix}${name}${field.items ? "[]" : ""}.`),
  ]);
}

export function TypeName({ schema }: { schema: Schema }): ReactNode {
  if (schema.$ref) {
    return (
      <Link prefetch={false} href={`#${nameOf(schema.$ref)}`} className="link">
        {nameOf(schema.$ref)}
      </Link>
    );
  }
  if (schema.items) {
    return (
      <>
        array of <TypeName schema={schema.items} />
      </>
    );
  }
  if (!schema.anyOf) return (schema.enum?.map((value) => JSON.stringify(value)) ?? [schema.type].flat()).join(" | ");
  return schema.anyOf.map((choice, index) => (
    <Fragment key={index}>
      {index > 0 && " | "}
      <TypeName schema={choice} />
    </Fragment>
  ));
}

export function Fields({ schema }: { schema: Schema }): ReactNode {
  return (
    <dl className="divide-y text-sm">
      {fieldsOf(schema.$ref ? SCHEMAS[nameOf(schema.$ref)] : schema).map(([name, field, isRequired]) => (
        <div key={name} className="grid gap-x-6 gap-y-0.5 py-2 md:grid-cols-[17rem_minmax(0,1fr)]">
          <dt className="font-mono text-[0.8125rem] wrap-anywhere">
            {name}
            {!isRequired && <span className="ml-2 font-sans text-xs text-muted">optional</span>}
          </dt>
          <dd>
            <p className="font-mono text-[0.8125rem] text-muted">
              <TypeName schema={field} />
            </p>
            {field.description}
          </dd>
        </div>
      ))}
    </dl>
  );
}
