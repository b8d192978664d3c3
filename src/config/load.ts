import * as v from 'valibot';
import { OperatorError } from '../errors.ts';
import { configPhrases } from '../i18n/config.ts';
import { joinPhrases, type Phrase } from '../i18n/phrase.ts';
import type { Variables } from './setting.ts';
import { SETTING_ENTRIES, type Settings } from './settings.ts';

/** A non-empty variable of `environment` wins over `file`. Empty means unset, because that is how panels pass blanks. */
export function mergeVariables(file: Variables, environment: Variables): Variables {
  const filled = [...Object.entries(file), ...Object.entries(environment)]
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value);
  return Object.fromEntries(filled);
}

/** Reports every invalid setting at once, so that one restart is enough. */
export function parseSettings(variables: Variables): Settings {
  const values: Record<string, unknown> = { serverIp: variables.SERVER_IP };
  const problems: Phrase[] = [];
  for (const [name, setting] of SETTING_ENTRIES) {
    const text = variables[name] || setting.derive?.(variables) || setting.default;
    if (text === undefined) continue;
    const result = v.safeParse(setting.kind.schema, text);
    if (result.success) values[name] = result.output;
    else
      problems.push(
        configPhrases.invalidSetting(name, setting.secret ? '••••' : text, setting.kind.expects, setting.example),
      );
  }
  const settings = values as Settings;
  if (settings.SITE_PORT !== undefined && settings.SITE_PORT === settings.PORT) {
    problems.push(configPhrases.samePorts(settings.PORT));
  }
  if (problems.length > 0) throw new OperatorError(joinPhrases([...problems, configPhrases.whereToSet]));
  return settings;
}
