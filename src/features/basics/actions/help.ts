import * as v from 'valibot';
import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';
import { type Action, type Command, SECTIONS, sectionOf } from '../../../chat/actions/action.ts';
import type { Actor } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { helpPhrases } from '../phrases/help.ts';

/** `/help`, written from the other actions' declarations. It lists only what this person can use here. */
export function createHelpAction({ actions, roleOf, persona }: Core): Action<{ name: string }> {
  const command: Command = {
    names: ['help', 'menu', 'bantuan'],
    about: helpPhrases.about,
    usage: [helpPhrases.usage],
    parse: (rest) => ({ name: rest.trim().toLowerCase().replace(/^[/.]/, '') }),
  };

  async function usable({ person, chat, isOwner }: Actor): Promise<Command[]> {
    const inGroup = chat.kind === 'group';
    const isAdmin = inGroup && (isOwner || (await roleOf(person, chat)) === 'admin');
    const shown = { everyday: true, make: true, basics: true, group: inGroup, admins: isAdmin, owners: isOwner };
    return actions
      .flatMap((action) =>
        action.command && action.command !== command && !action.missingSettings?.().length ? action.command : [],
      )
      .filter((one) => shown[sectionOf(one)] && (isAdmin || !one.isKeptToAdmins?.(chat)));
  }

  return {
    name: 'help',
    input: v.object({ name: v.string() }),
    command,
    authorize: () => undefined,
    async run({ name }, { turn: { actor } }) {
      const chosen = actions.flatMap((action) => action.command ?? []).find(({ names }) => names.includes(name));
      if (chosen) return explain(chosen);
      const commands = await usable(actor);
      const sections = SECTIONS.map((section) => {
        const lines = commands
          .filter((one) => sectionOf(one) === section)
          .map(({ names, about, example }) => entry(example ?? verbatim(`/${names[0]}`), about));
        return lines.length > 0 && joinPhrases([helpPhrases.heading(section), ...lines]);
      });
      return joinPhrases([helpPhrases.intro(persona().name), ...sections, helpPhrases.more], '\n\n');
    },
  };
}

function explain({ names, about, usage = [] }: Command): Phrase {
  const heading = entry(verbatim(names.map((name) => `/${name}`).join(', ')), about);
  return joinPhrases(
    [heading, usage.length > 0 && joinPhrases(usage.map(({ syntax, about }) => entry(syntax, about)))],
    '\n\n',
  );
}

function entry(syntax: Phrase, about: Phrase): Phrase {
  return joinPhrases([syntax, about], ' — ');
}
