import type { JsonSchema } from '@valibot/to-json-schema';

/** The part of JSON Schema that every provider accepts. It has either `anyOf` alone, or one `type`. */
export interface ToolSchema {
  readonly type?: string;
  readonly description?: string | undefined;
  readonly enum?: readonly unknown[] | undefined;
  readonly properties?: Readonly<Record<string, ToolSchema>> | undefined;
  readonly required?: readonly string[] | undefined;
  readonly items?: ToolSchema | undefined;
  readonly anyOf?: readonly ToolSchema[];
}

/** Leaves out the keywords that only narrow a value, which the gate checks. `$ref` is not followed. */
export function toolSchema(schema: JsonSchema, mayBeOmitted = false): ToolSchema {
  const all = alternatives(schema);
  // Leaving a value out says as much as null, in fewer tokens.
  const kept =
    mayBeOmitted && all.some(({ type }) => type !== 'null') ? all.filter(({ type }) => type !== 'null') : all;
  const anyOf = [...new Set(kept.map(typeOf))].map((type) =>
    merge(
      type,
      kept.filter((one) => typeOf(one) === type),
    ),
  );
  return anyOf.length > 1 ? { anyOf } : { ...anyOf[0] };
}

function alternatives({ anyOf, oneOf, ...shared }: JsonSchema): JsonSchema[] {
  const options = (anyOf ?? oneOf)?.filter((option) => typeof option === 'object');
  if (!options?.length) return Array.isArray(shared.type) ? shared.type.map((type) => ({ ...shared, type })) : [shared];
  return options.flatMap((option) => alternatives({ ...shared, ...option }));
}

function valuesOf(schema: JsonSchema): unknown[] | undefined {
  return (schema.const === undefined ? schema.enum : [schema.const])?.filter((value) => value !== null);
}

function typeOf(schema: JsonSchema): string {
  return String(
    schema.type ?? (schema.properties ? 'object' : schema.items ? 'array' : typeof (valuesOf(schema)?.[0] ?? '')),
  );
}

/** Alternatives of one type become one, since providers take no union as a tool's whole input. */
function merge(type: string, options: readonly JsonSchema[]): ToolSchema {
  const required = options[0]?.required?.filter((key) => options.every((option) => option.required?.includes(key)));
  const keys = new Set(options.flatMap(({ properties = {} }) => Object.keys(properties)));
  const property = (key: string): ToolSchema =>
    toolSchema({ anyOf: options.flatMap(({ properties }) => properties?.[key] ?? []) }, !required?.includes(key));
  const items = options.flatMap((option) => option.items ?? []);
  return {
    type,
    description: options.find(({ description }) => description)?.description,
    enum: type !== 'null' && options.every(valuesOf) ? [...new Set(options.flatMap(valuesOf))] : undefined,
    properties: type === 'object' ? Object.fromEntries([...keys].map((key) => [key, property(key)])) : undefined,
    required: type === 'object' && required?.length ? required : undefined,
    items: type === 'array' ? toolSchema({ anyOf: items }) : undefined,
  };
}
