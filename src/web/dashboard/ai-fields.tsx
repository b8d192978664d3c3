import type { JSX } from 'hono/jsx/jsx-runtime';
import { settingsPhrases as phrases } from '../../i18n/dashboard/settings.ts';
import { type FieldProps, SettingField } from './setting-field.tsx';

/** Model names go out of date, so a preset names one only where the provider keeps an alias. */
const PRESETS = [
  {
    name: 'Gemini',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    model: 'gemini-flash-latest',
    keys: 'https://aistudio.google.com/apikey',
  },
  {
    name: 'OpenRouter',
    url: 'https://openrouter.ai/api/v1',
    model: 'openrouter/auto',
    keys: 'https://openrouter.ai/keys',
  },
  { name: 'Groq', url: 'https://api.groq.com/openai/v1', model: '', keys: 'https://console.groq.com/keys' },
  { name: 'DeepSeek', url: 'https://api.deepseek.com/v1', model: '', keys: 'https://platform.deepseek.com/api_keys' },
  { name: 'OpenAI', url: 'https://api.openai.com/v1', model: '', keys: 'https://platform.openai.com/api-keys' },
  { name: 'Ollama', url: 'http://127.0.0.1:11434/v1', model: '', keys: '' },
];

export const AI_FIELDS = ['AI_BASE_URL', 'AI_API_KEY', 'AI_MODEL'] as const;
export const MODEL_LIST = 'models';

/** The three settings that connect an AI, with presets above and the connection test below. */
export function AiFields(props: FieldProps): JSX.Element {
  const { t, configuration } = props;
  return (
    <>
      {!configuration.isLocked('AI_BASE_URL') && (
        <fieldset class="presets">
          <legend>{t(phrases.presets)}</legend>
          {PRESETS.map(({ name, url, model, keys }) => (
            <button type="button" data-preset-url={url} data-preset-model={model} data-preset-keys={keys}>
              {name}
            </button>
          ))}
          <a id="key-page" href="/config" target="_blank" rel="noreferrer" hidden>
            {t(phrases.getKey)}
          </a>
        </fieldset>
      )}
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
