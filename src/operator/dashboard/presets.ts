import type { SettingName } from '../../base/config/settings.ts';

export interface Preset {
  readonly name: string;
  readonly keyPage: string;
  readonly values: Readonly<Partial<Record<SettingName, string>>>;
}

const GEMINI = { name: 'Gemini', keyPage: 'https://aistudio.google.com/apikey' };
const OPENROUTER = { name: 'OpenRouter', keyPage: 'https://openrouter.ai/keys' };
const GROQ = { name: 'Groq', keyPage: 'https://console.groq.com/keys' };
const OPENAI = { name: 'OpenAI', keyPage: 'https://platform.openai.com/api-keys' };
const OPENROUTER_URL = 'https://openrouter.ai/api/v1';
const GROQ_URL = 'https://api.groq.com/openai/v1';
const OPENAI_URL = 'https://api.openai.com/v1';

/**
 * What the dashboard offers for each service. Names are from the providers' client libraries and docs of December 2026;
 * an alias is preferred, since it outlives the model behind it.
 */
export const PRESETS = {
  AI: [
    {
      ...GEMINI,
      values: {
        AI_BASE_URL: 'https://generativelanguage.googleapis.com/v1beta/openai',
        // Free quotas are per model: about 20 calls a day on Flash, and 500 on Flash-Lite.
        AI_MODEL: 'gemini-flash-latest,gemini-flash-lite-latest',
      },
    },
    { ...OPENROUTER, values: { AI_BASE_URL: OPENROUTER_URL, AI_MODEL: 'openrouter/auto' } },
    {
      ...GROQ,
      values: {
        AI_BASE_URL: GROQ_URL,
        AI_MODEL: 'openai/gpt-oss-120b,openai/gpt-oss-20b',
        // The free tier counts the prompt plus the output cap against 8,000 tokens a minute.
        AI_CONTEXT_TOKENS: '5500',
        AI_MAX_OUTPUT_TOKENS: '2000',
      },
    },
    {
      name: 'DeepSeek',
      keyPage: 'https://platform.deepseek.com/api_keys',
      values: { AI_BASE_URL: 'https://api.deepseek.com/v1', AI_MODEL: 'deepseek-flash' },
    },
    { ...OPENAI, values: { AI_BASE_URL: OPENAI_URL, AI_MODEL: 'gpt-6-luna' } },
    {
      name: 'Anthropic',
      keyPage: 'https://platform.claude.com/settings/keys',
      values: { AI_BASE_URL: 'https://api.anthropic.com/v1', AI_MODEL: 'claude-haiku-5-5' },
    },
    {
      name: 'Ollama Cloud',
      keyPage: 'https://ollama.com/settings/keys',
      values: { AI_BASE_URL: 'https://ollama.com/v1', AI_MODEL: 'gemma4:31b' },
    },
  ],
  TRANSCRIBE: [
    { ...GROQ, values: { TRANSCRIBE_BASE_URL: GROQ_URL, TRANSCRIBE_MODEL: 'whisper-large-v3-turbo' } },
    { ...OPENAI, values: { TRANSCRIBE_BASE_URL: OPENAI_URL, TRANSCRIBE_MODEL: 'gpt-transcribe' } },
  ],
  // OpenAI's speech models all end on 2027-01-06, and Groq's speak no Indonesian.
  SPEECH: [
    {
      ...OPENROUTER,
      values: {
        SPEECH_BASE_URL: OPENROUTER_URL,
        SPEECH_MODEL: 'google/gemini-3.8-flash-tts',
        SPEECH_VOICE: 'Leda',
        SPEECH_FORMAT: 'pcm',
      },
    },
  ],
  IMAGE: [
    { ...OPENAI, values: { IMAGE_BASE_URL: OPENAI_URL, IMAGE_MODEL: 'gpt-image-2.6-flare' } },
    { ...OPENROUTER, values: { IMAGE_BASE_URL: OPENROUTER_URL, IMAGE_MODEL: 'google/gemini-nano-banana-3' } },
  ],
} as const satisfies Record<string, readonly Preset[]>;

export type PresetService = keyof typeof PRESETS;

/** The settings that this service's presets govern. A preset returns those that it does not name to their defaults. */
export function presetSettings(service: PresetService): SettingName[] {
  const names = PRESETS[service].flatMap(({ values }) => Object.keys(values) as SettingName[]);
  // A protocol that was forced for one provider would fail with the next.
  return [...new Set(service === 'AI' ? [...names, 'AI_PROTOCOL' as const] : names)];
}
