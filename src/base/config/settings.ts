import { AI } from '../../ai/settings.ts';
import { WHATSAPP } from '../../channels/whatsapp/settings.ts';
import { LIMITS } from '../../chat/settings.ts';
import { SEARCH } from '../../features/browsing/settings.ts';
import { IMAGES } from '../../features/media/settings/images.ts';
import { STICKERS } from '../../features/media/settings/stickers.ts';
import { VOICE } from '../../features/media/settings/voice.ts';
import { CODE } from '../../sandbox/settings.ts';
import { GENERAL } from './general.ts';
import { WEB } from './ports.ts';
import type { Setting } from './setting.ts';
import { STORAGE } from './storage.ts';

/** Every setting. The egg, `.env.example` and `docs/settings.md` are generated from this table. */
export const SETTINGS = {
  ...AI,
  ...GENERAL,
  ...LIMITS,
  ...WHATSAPP,
  ...WEB,
  ...VOICE,
  ...IMAGES,
  ...SEARCH,
  ...STICKERS,
  ...CODE,
  ...STORAGE,
} as const;

export type SettingName = keyof typeof SETTINGS;

type ValueOf<S> = S extends Setting<infer T> ? (S extends { default: string } ? T : T | undefined) : never;

/** Parts read a setting when they use it and keep no copy. */
export type Settings = { readonly [Name in SettingName]: ValueOf<(typeof SETTINGS)[Name]> } & {
  /** The panel's `SERVER_IP`: the address of the host, not of the container. */
  readonly serverIp: string | undefined;
};

export const SETTING_ENTRIES = Object.entries(SETTINGS) as readonly [SettingName, Setting][];

/** How the dashboard groups them. */
export const TOPICS = (
  [
    ['ai', AI],
    ['general', GENERAL],
    ['limits', LIMITS],
    ['whatsapp', WHATSAPP],
    ['web', WEB],
    ['voice', VOICE],
    ['images', IMAGES],
    ['search', SEARCH],
    ['stickers', STICKERS],
    ['code', CODE],
    ['storage', STORAGE],
  ] as const
).map(([id, table]) => ({ id, names: Object.keys(table) as SettingName[] }));
