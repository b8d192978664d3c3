import * as v from 'valibot';
import { actionPhrases } from '../i18n/actions.ts';
import { joinPhrases, type Phrase, verbatim } from '../i18n/phrase.ts';
import type { Action, Command } from './action.ts';

const input = v.object({ topic: v.string() });

/** `/help`, written from the other actions' declarations. */
export function createHelpAction(
  actions: readonly Action[],
  botName: () => string,
): Action<v.InferOutput<typeof input>, void> {
  const command: Command = {
    names: ['help', 'menu', 'bantuan'],
    about: actionPhrases.helpAbout,
    usage: [actionPhrases.helpUsage],
    parse: (rest) => ({ topic: rest.trim().toLowerCase().replace(/^[/.]/, '') }),
  };
  const commands = [...actions.flatMap((action) => action.command ?? []), command];
  return {
    name: 'help',
    input,
    command,
    authorize: () => undefined,
    run({ topic }, { turn: { actor } }) {
      const chosen = commands.find(({ names }) => names.includes(topic));
      if (chosen)
        return joinPhrases([
          chosen.about,
          verbatim(''),
          ...chosen.usage.map(({ syntax, about }) => entry(syntax, about)),
        ]);
      const list = joinPhrases(
        commands
          .filter(({ audience }) => (audience === 'owners' ? actor.isOwner : !audience || actor.chat.kind === 'group'))
          .map(({ names, about }) => entry(verbatim(`/${names[0]}`), about)),
      );
      return joinPhrases([actionPhrases.helpIntro(botName()), list, actionPhrases.helpMore], '\n\n');
    },
  };
}

function entry(syntax: Phrase, about: Phrase): Phrase {
  return joinPhrases([syntax, about], ' — ');
}
