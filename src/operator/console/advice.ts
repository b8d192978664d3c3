import { configPhrases } from '../../base/config/phrases.ts';
import type { Variables } from '../../base/config/setting.ts';
import { SETTINGS, type Settings } from '../../base/config/settings.ts';
import type { Phrase } from '../../base/phrase.ts';
import { lifecyclePhrases } from '../../base/phrases.ts';
import { siteBase } from '../../features/sites/index.ts';

/** What is missing or misspelled in the settings, and how to supply it. */
export function setupAdvice(settings: Settings, envFile: Variables, missingAi: readonly string[]): Phrase[] {
  const sites = siteBase(settings);
  const unknown = Object.keys(envFile).filter((name) => !Object.hasOwn(SETTINGS, name) && !name.startsWith('SERVER_'));
  const advice = [
    ...unknown.map(configPhrases.unknownSetting),
    missingAi.length > 0 && lifecyclePhrases.missingAi(missingAi),
    settings.SHARE_PHONE_NUMBERS && lifecyclePhrases.sharingNumbers,
    !settings.OWNER_NUMBERS?.length && lifecyclePhrases.missingOwner,
    !sites.reachable && lifecyclePhrases.missingPublicUrl(sites.url, settings.SITE_PORT ?? settings.PORT),
  ].filter((phrase) => phrase !== false);
  return advice.length > 0 ? [...advice, lifecyclePhrases.useDashboard] : [];
}
