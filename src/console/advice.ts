import type { Variables } from '../config/setting.ts';
import { SETTINGS, type Settings } from '../config/settings.ts';
import { configPhrases } from '../i18n/config.ts';
import { lifecyclePhrases } from '../i18n/lifecycle.ts';
import type { Phrase } from '../i18n/phrase.ts';
import { siteBase } from '../web/site-link.ts';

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
