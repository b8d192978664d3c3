import * as v from 'valibot';
import type { Action } from '../../../chat/actions/action.ts';
import type { ActiveRequests } from '../../../chat/active-requests.ts';
import { actionPhrases } from '../../../chat/phrases/actions.ts';

/** `/stop` cancels the person's own earlier requests in this chat, and nobody else's. */
export function createStopAction(active: ActiveRequests): Action {
  return {
    name: 'stop',
    input: v.unknown(),
    command: {
      names: ['stop', 'berhenti'],
      about: actionPhrases.stopAbout,
      usage: [],
      immediate: true,
      parse: () => ({}),
    },
    authorize: () => undefined,
    run(_input, { turn: { actor, request } }) {
      const count = active.cancel(
        ({ id, chatId, sender }) => id < request.id && chatId === actor.chat.id && sender?.id === actor.person.id,
        actionPhrases.wasStopped,
      );
      return count > 0 ? actionPhrases.stopping : actionPhrases.nothingToStop;
    },
  };
}
