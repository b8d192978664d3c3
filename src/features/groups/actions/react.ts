import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { sent } from '../../../chat/actions/sent.ts';
import type { Outbox } from '../../../chat/outbox/outbox.ts';
import { asEmoji } from '../emoji.ts';
import { groupPhrases } from '../phrases/group.ts';

/** It has no command, since people have their own thumbs. */
export function createReactAction(outbox: Outbox): Action<{ emoji: string }> {
  return {
    name: 'react',
    input: v.object({ emoji: v.string() }),
    tool: { staysInside: true, description: 'React to their message.' },
    authorize: () => undefined,
    run(input, call) {
      const emoji = asEmoji(input.emoji);
      if (!emoji) throw new Refusal(groupPhrases.react.oneEmoji);
      if (!outbox.react(call.turn.actor.chat, call.turn.request.id, emoji))
        throw new Refusal(groupPhrases.react.already);
      return sent(outbox, call);
    },
  };
}
