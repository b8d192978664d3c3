import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';

/** A tool's input in the part of JSON Schema that every provider accepts. The gate checks the rest. */
export function toolSchema(input: v.GenericSchema): Record<string, unknown> {
  return portable(toJsonSchema(input, { errorMode: 'ignore', typeMode: 'input' }));
}

function portable(schema: JsonSchema | boolean): Record<string, unknown> {
  if (typeof schema === 'boolean') return {};
  const { type, description, properties, required, items, enum: options } = schema;
  return {
    type: type ?? 'string',
    description,
    enum: options,
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, portable(value)])),
    required: required?.length ? required : undefined,
    items: items && !Array.isArray(items) ? portable(items) : undefined,
  };
}
