import type { JSX } from 'hono/jsx/jsx-runtime';
import type { SettingName } from '../../base/config/settings.ts';
import { settingsPhrases as phrases } from './phrases/settings.ts';
import { PresetButtons } from './preset-buttons.tsx';
import { presetSettings } from './presets.ts';
import { type FieldProps, SettingField } from './setting-field.tsx';

const CONNECTION: readonly SettingName[] = ['AI_BASE_URL', 'AI_API_KEY', 'AI_MODEL'];
/** With the limits that presets bring, so that the first-run form saves those too. */
export const AI_FIELDS = [...new Set([...CONNECTION, ...presetSettings('AI')])];
export const MODEL_LIST = 'models';

/** The settings that connect an AI, with presets above and the connection test below. */
export function AiFields(props: FieldProps): JSX.Element {
  const { t } = props;
  return (
    <>
      <PresetButtons {...props} service="AI" />
      {AI_FIELDS.map((name) => (
        <SettingField {...props} name={name} list={name === 'AI_MODEL' ? MODEL_LIST : undefined} />
      ))}
      <datalist id={MODEL_LIST} />
      <p class="actions">
        <button type="button" data-send-to="/config/settings/test">
          {t(phrases.test)}
        </button>
      </p>
      <output class="note" />
    </>
  );
}
