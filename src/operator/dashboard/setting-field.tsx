import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Configuration } from '../../base/config/configuration.ts';
import { defaultOf } from '../../base/config/load.ts';
import { maskSecrets, type Setting, type SettingName, settingsIn, type Variables } from '../../base/config/settings.ts';
import type { Translate } from './page.ts';
import { settingsPhrases as phrases } from './phrases/settings.ts';

/** Stands for a stored secret. No secret can equal it, since secrets are ASCII. */
const MASK = '••••••••';

export interface FieldProps {
  readonly t: Translate;
  readonly configuration: Configuration;
  /** Read once for the whole page. */
  readonly variables: Variables;
}

/** What a setting's field holds when the page loads. */
function shownValue(name: SettingName, { configuration, variables }: Omit<FieldProps, 't'>): string {
  const text = variables[name] ?? '';
  return configuration.settings.secretNames.includes(name) && text ? MASK : maskSecrets(text, configuration.settings);
}

/** One setting, drawn from its declaration. */
export function SettingField({ name, list, ...props }: FieldProps & { name: SettingName; list?: string }): JSX.Element {
  const { t, configuration, variables } = props;
  const setting = new Map(settingsIn(configuration.topics)).get(name) as Setting;
  const { options, isNumber } = setting.kind;
  const value = shownValue(name, props);
  const fallback = defaultOf(setting, variables);
  const isLocked = configuration.isLocked(name);
  const common = { id: name, name, disabled: isLocked, 'aria-describedby': `${name}-help ${name}-error` };
  return (
    <div class="field">
      <label for={name}>
        <code>{name}</code>
        {isLocked && <span class="badge">{t(phrases.locked)}</span>}
        {setting.needsRestart && <span class="badge">{t(phrases.needsRestart)}</span>}
      </label>
      {options ? (
        <select {...common}>
          <option value="">{t(phrases.byDefault(fallback))}</option>
          {[...new Set([...options, value || ''])].filter(Boolean).map((option) => (
            <option selected={option === value}>{option}</option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          value={value}
          placeholder={fallback ?? t(phrases.example(setting.example))}
          inputmode={isNumber ? 'numeric' : undefined}
          list={list}
          data-mask={setting.secret && value ? MASK : undefined}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
        />
      )}
      {/* So that a page left open does not undo what was saved since. */}
      {!isLocked && <input type="hidden" name={`was:${name}`} value={value} />}
      <p id={`${name}-error`} class="error" />
      <p id={`${name}-help`} class="help">
        {t(setting.about)} {isLocked && <strong>{t(phrases.whereLocked)}</strong>}
      </p>
    </div>
  );
}
