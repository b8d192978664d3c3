import { SETTING_ENTRIES, type Settings } from './settings.ts';

/** Local gateways take dummy keys such as `ollama`; masking those would garble ordinary words. */
const SHORTEST_SECRET = 8;

const SECRET_NAMES = SETTING_ENTRIES.filter(([, setting]) => setting.secret).map(([name]) => name);

/** Hides the value of every secret setting. */
export function maskSecrets(text: string, settings: Settings): string {
  return SECRET_NAMES.flatMap((name): unknown => settings[name])
    .filter((value): value is string => typeof value === 'string' && value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((masked, secret) => masked.replaceAll(secret, '••••'), text);
}
