import { OperatorError } from '../errors.ts';
import { configPhrases } from './phrases.ts';
import type { Variables } from './settings.ts';

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_]\w*)\s*=(.*)$/;
// Phone keyboards turn straight quotes into curly ones.
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)\s*(#.*)?$/;

interface Assignment {
  readonly name: string;
  readonly value: string;
  readonly comment: string | undefined;
}

/**
 * Reads `.env`. The usual parsers skip a line that they cannot read and cut a key at its first `#`, and either would
 * leave an operator without a shell guessing.
 */
export function parseEnvFile(text: string): Variables {
  const variables = new Map<string, string>();
  for (const [index, line] of text.split('\n').entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const assignment = parseLine(line);
    if (!assignment) throw new OperatorError(configPhrases.badEnvLine(index + 1));
    const { name, value } = assignment;
    const earlier = variables.get(name);
    if (earlier && value && earlier !== value) throw new OperatorError(configPhrases.setTwice(name, index + 1));
    if (value) variables.set(name, value);
  }
  return Object.fromEntries(variables);
}

/** Gives settings new values where they stand, and adds those that the text lacks. All else stays, comments too. */
export function updateEnvFile(text: string, changes: ReadonlyMap<string, string>): string {
  const unwritten = new Map(changes);
  const lines = (text ? text.replace(/\n$/, '').split('\n') : []).map((line) => {
    const old = parseLine(line);
    if (!old || !changes.has(old.name)) return line;
    const value = unwritten.get(old.name) ?? '';
    unwritten.delete(old.name);
    return `${old.name}=${spell(value)}${old.comment ? ` ${old.comment}` : ''}`;
  });
  const added = [...unwritten].filter(([, value]) => value).map(([name, value]) => `${name}=${spell(value)}`);
  return [...lines, ...added, ''].join('\n');
}

/** How to write a value so that it is read back unchanged. Undefined when there is no way. */
export function spell(value: string): string | undefined {
  if (/\p{Cc}/u.test(value)) return undefined;
  return [value, `"${value}"`, `'${value}'`].find((spelling) => parseLine(`A=${spelling}`)?.value === value);
}

/** The value in what someone pasted into a setting's field: perhaps a whole line of `.env`, or a value in its quotes. */
export function unwrap(name: string, pasted: string): string {
  const line = parseLine(pasted);
  if (line?.name === name) return line.value;
  return QUOTED.exec(pasted)?.slice(1, 5).join('') ?? pasted;
}

function parseLine(line: string): Assignment | undefined {
  const [, key, typed = ''] = ASSIGNMENT.exec(line.trim()) ?? [];
  if (key === undefined) return undefined;
  const name = key.toUpperCase();
  if (!/^\s*["'“‘]/.test(typed)) {
    return { name, value: typed.replace(/\s#.*/, '').trim(), comment: /\s(#.*)/.exec(typed)?.[1] };
  }
  const quoted = QUOTED.exec(typed.trim());
  return quoted ? { name, value: quoted.slice(1, 5).join(''), comment: quoted[5] } : undefined;
}
