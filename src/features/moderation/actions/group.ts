import * as v from 'valibot';
import { joinPhrases, verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireGroupAdmin } from '../../../chat/actions/who.ts';
import { TRIGGERS, type Trigger } from '../../../chat/rules.ts';
import type { Core } from '../../feature.ts';
import { moderationPhrases as phrases } from '../phrases.ts';

/** What a group's admins decide: whether the bot speaks there, and what makes it. */
export function createGroupRuleActions({ rules, roleOf }: Core): Action[] {
  const authorize: Action['authorize'] = (_input, { turn }) => requireGroupAdmin(turn.actor, roleOf);

  const muting = (name: 'mute' | 'unmute'): Action => ({
    name,
    input: v.unknown(),
    command: {
      names: [name],
      about: phrases.about[name],
      audience: 'admins',
      immediate: true,
      whileMuted: name === 'unmute',
    },
    authorize,
    run(_input, { turn, audit }) {
      rules.set(turn.actor.chat, 'muted', name === 'mute' ? 1 : 0, turn.request);
      audit(name);
      return phrases[name];
    },
  });

  const trigger: Action<{ mode?: Trigger | undefined }> = {
    name: 'trigger',
    input: v.object({ mode: v.optional(v.picklist(TRIGGERS)) }),
    command: {
      names: ['trigger'],
      about: phrases.about.trigger,
      usage: TRIGGERS.map((mode) => ({ syntax: verbatim(`/trigger ${mode}`), about: phrases.triggers[mode] })),
      audience: 'admins',
      parse: (rest) => ({ mode: rest.trim().toLowerCase() || undefined }),
    },
    authorize,
    run({ mode }, { turn, audit }) {
      if (mode) {
        rules.set(turn.actor.chat, 'trigger', mode);
        audit(mode);
      }
      const current = rules.of(turn.actor.chat).trigger;
      return joinPhrases([phrases.triggerIs(current, phrases.triggers[current]), !mode && phrases.triggerChoices]);
    },
  };
  return [muting('mute'), muting('unmute'), trigger];
}
