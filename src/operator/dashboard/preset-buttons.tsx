import type { JSX } from 'hono/jsx/jsx-runtime';
import { settingsPhrases as phrases } from './phrases/settings.ts';
import { PRESETS, type Preset, type PresetService, presetSettings } from './presets.ts';
import type { FieldProps } from './setting-field.tsx';

/** Buttons that fill in one service's fields. */
export function PresetButtons({
  service,
  t,
  configuration,
}: FieldProps & { service: PresetService }): JSX.Element | null {
  if (configuration.isLocked(`${service}_BASE_URL`)) return null;
  const names = presetSettings(service).filter((name) => !configuration.isLocked(name));
  return (
    <fieldset class="presets" id={`presets-${service}`}>
      <legend>{t(phrases.presets)}</legend>
      {PRESETS[service].map(({ name, keyPage, values }: Preset) => (
        <button
          type="button"
          data-preset={JSON.stringify(Object.fromEntries(names.map((setting) => [setting, values[setting] ?? ''])))}
          data-key-page={keyPage}
        >
          {name}
        </button>
      ))}
      <a href="/config" target="_blank" rel="noreferrer" hidden>
        {t(phrases.getKey)}
      </a>
    </fieldset>
  );
}
