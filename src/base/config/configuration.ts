import { isDeepStrictEqual } from 'node:util';
import type { Phrase } from '../phrase.ts';
import { parseEnvFile, spell, updateEnvFile } from './env-file.ts';
import { InvalidSettings, mergeVariables, parseSettings } from './load.ts';
import { configPhrases } from './phrases.ts';
import { type SettingName, type Settings, settingsIn, type Topic, type Variables } from './settings.ts';
import { readTextFile, saveTextFile } from './text-file.ts';

/** New text for each setting. Empty text unsets it. */
export type Changes = ReadonlyMap<SettingName, string>;

/** The settings in force, where they come from, and the way to change them while the bot runs. */
export class Configuration {
  /** Always the same object. `save` changes its values. */
  readonly settings: Settings;
  #saved: Settings;

  constructor(
    readonly topics: readonly Topic[],
    private readonly envFile: string,
    private readonly environment: Variables,
  ) {
    this.#saved = parseSettings(this.topics, this.variables());
    this.settings = { ...this.#saved };
  }

  /** What `.env` says now. */
  file(): Variables {
    return parseEnvFile(this.#text());
  }

  variables(): Variables {
    return mergeVariables(this.file(), this.environment);
  }

  /** The environment sets it, so `.env` has no say. */
  isLocked(name: SettingName): boolean {
    return Boolean(this.environment[name]?.trim());
  }

  /** The settings as they would be after `changes`. Throws `InvalidSettings`. */
  preview(changes: Changes): Settings {
    const before = this.variables();
    const problems = new Map<SettingName, Phrase>();
    const changed: Variables = { ...before, ...Object.fromEntries(changes) };
    for (const [name, text] of changes) {
      if (this.isLocked(name)) problems.set(name, configPhrases.locked(name));
      else if (spell(text) === undefined) problems.set(name, configPhrases.unspellable);
    }
    for (const [name, { sentTo = [] }] of settingsIn(this.topics)) {
      if (!before[name] || changes.has(name)) continue;
      const moved = sentTo.find((address) => (changed[address] || undefined) !== before[address]);
      const explain = this.isLocked(name) ? configPhrases.lockedKeyStays : configPhrases.enterKeyAgain;
      if (moved) problems.set(name, explain(name, moved));
    }
    try {
      const settings = parseSettings(this.topics, changed);
      if (problems.size === 0) return settings;
    } catch (error) {
      if (!(error instanceof InvalidSettings)) throw error;
      for (const [name, problem] of error.problems) if (!problems.has(name)) problems.set(name, problem);
    }
    throw new InvalidSettings(problems);
  }

  /** Writes all of `changes` to `.env`, or none. What was edited there by hand since the start takes effect too. */
  save(changes: Changes): void {
    const saved = this.preview(changes);
    saveTextFile(this.envFile, updateEnvFile(this.#text(), changes));
    this.#saved = saved;
    const live = settingsIn(this.topics).filter(([, { needsRestart }]) => !needsRestart);
    Object.assign(this.settings, Object.fromEntries(live.map(([name]) => [name, saved[name]])));
  }

  /** Saved, but not yet in force. */
  awaitingRestart(): SettingName[] {
    return settingsIn(this.topics)
      .map(([name]) => name)
      .filter((name) => !isDeepStrictEqual(this.#saved[name], this.settings[name]));
  }

  #text(): string {
    return readTextFile(this.envFile) ?? '';
  }
}
