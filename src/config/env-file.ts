import { OperatorError } from '../errors.ts';
import { configPhrases } from '../i18n/config.ts';
import type { Variables } from './setting.ts';

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_]\w*)\s*=(.*)$/;
// Phone keyboards turn straight quotes into curly ones.
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)\s*(?:#.*)?$/;

/**
 * Reads `.env`. The usual parsers skip a line that they cannot read and cut a key at its first `#`, and either would
 * leave an operator without a shell guessing.
 */
export function parseEnvFile(text: string): Variables {
  const variables = new Map<string, string>();
  for (const [index, line] of text
    .split('\n')
    .map((raw) => raw.trim())
    .entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const [, key, typed = ''] = ASSIGNMENT.exec(line) ?? [];
    const value = parseValue(typed);
    if (key === undefined || value === undefined) throw new OperatorError(configPhrases.badEnvLine(index + 1));
    const name = key.toUpperCase();
    const earlier = variables.get(name);
    if (earlier && value && earlier !== value) throw new OperatorError(configPhrases.setTwice(name, index + 1));
    if (value) variables.set(name, value);
  }
  return Object.fromEntries(variables);
}

function parseValue(typed: string): string | undefined {
  if (!/^\s*["'“‘]/.test(typed)) return typed.replace(/\s#.*/, '').trim();
  return QUOTED.exec(typed.trim())?.slice(1).join('');
}
