/** Code, fenced or inline. What stands in it is quoted, so it is never a tag, a call or a formula. */
export const CODE = /````[\s\S]*?````|```[\s\S]*?```|~~~[\s\S]*?~~~|``[^\n]*?``|`[^`\n]*`/;

export function anyOf(patterns: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
