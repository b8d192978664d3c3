// Who reaches a table, and how.
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import type { Slot } from '../../../chat/types.ts';
import { siteLink, sitePhrases } from '../../sites/index.ts';
import { currentWorkspace, mentionedPeople, workspacesFeature } from '../../workspaces/index.ts';
import { sharingPhrases as phrases } from '../phrases/actions.ts';
import { usages } from '../phrases/usages.ts';
import type { Table } from '../types.ts';
import { withPageGuide } from './brief.ts';
import { choiceOf, shift } from './typed.ts';
import { type Context, confirm, misuse, report, type TableVerb } from './verb.ts';

const RIGHTS = { add: ['tambah', 'isi'], read: ['baca', 'lihat'] };
const AUDIENCES = {
  keepers: ['keeper', 'pengurus'],
  members: ['member', 'anggota'],
  anyone: ['everyone', 'siapapun', 'siapa pun', 'siapa saja', 'semua'],
};
const SWITCH = { on: ['nyala', 'aktif', 'ya'], off: ['mati', 'nonaktif', 'tidak'] };
const KEEPER_VERBS = { add: ['tambah'], remove: ['rm', 'hapus', 'cabut'] };

/** The tables whose rights this turn has changed, and told the chat of. */
const rightsTold: Slot<Set<number>> = () => new Set();

export const allow: TableVerb = {
  also: ['izin', 'izinkan'],
  usage: usages.allow,
  needs: 'keep',
  async run({ service, user, call, rest }, { id }) {
    const [first, second] = shift(rest);
    const [right, audience] = [choiceOf(RIGHTS, first), choiceOf(AUDIENCES, second)];
    if (!right || !audience) throw misuse(usages.allow);
    const table = await service.configure(user, id, { [right]: audience });
    call.turn.state(rightsTold).add(id);
    const isHidden = table.published && table.read !== 'anyone';
    const news = joinPhrases([phrases.allowed(table), isHidden && phrases.pageHidesRows], ' ');
    return report(call, table, `allow ${right} ${audience}`, news);
  },
};

export const keeper: TableVerb = {
  also: ['keepers', 'pengurus'],
  usage: usages.keeper,
  needs: 'keep',
  async run({ core: { memberNames }, service, user, call, rest }, table) {
    const [word, others] = shift(rest);
    const verb = choiceOf(KEEPER_VERBS, word);
    const keeps = verb !== 'remove';
    const labels = (verb ? others : rest).replace(/\s+/g, ' ').split(/(?:,| and| dan)? ?@|, /);
    const named = labels.filter((label) => label.trim());
    if (named.length === 0) throw misuse(usages.keeper);
    const lines: Phrase[] = [];
    for (const person of mentionedPeople(named, { call, memberNames })) {
      const name = memberNames.nameOf(call.turn.actor.chat, person);
      try {
        await service.setKeeper(user, table.id, person, keeps);
      } catch (error) {
        // Those before them are keepers by now, which the answer has to say.
        if (!(error instanceof Refusal) || lines.length === 0) throw error;
        lines.push(phrases.notFor(name, error.phrase));
        continue;
      }
      const news = (keeps ? phrases.keeps : phrases.keepsNoMore)(table.name, name);
      lines.push(report(call, table, `${keeps ? 'add' : 'remove'} keeper ${person.id}`, news));
    }
    return joinPhrases(lines);
  },
};

export const notify: TableVerb = {
  also: ['kabari', 'notif'],
  usage: usages.notify,
  needs: 'keep',
  async run({ service, user, call, rest }, { id }) {
    const state = choiceOf(SWITCH, rest);
    if (!state) throw misuse(usages.notify);
    const table = await service.configure(user, id, { notify: state === 'on' });
    return confirm(call, phrases.about(table.name, phrases.notify[state]));
  },
};

export const once: TableVerb = {
  also: ['sekali'],
  usage: usages.once,
  needs: 'keep',
  async run({ service, user, call, rest }, { id }) {
    const state = choiceOf(SWITCH, rest);
    if (!state) throw misuse(usages.once);
    const table = await service.configure(user, id, { onePerPerson: state === 'on' });
    return report(call, table, `once ${state}`, phrases.about(table.name, phrases.once[state]));
  },
};

export async function publishPage({ core, service, user, call }: Context, { id }: Table): Promise<Phrase> {
  const table = await service.configure(user, id, { published: true });
  const { url, reachable } = siteLink(core.settings, table.siteId);
  const news = joinPhrases([
    phrases.published(table.name, url),
    table.read === 'anyone' ? phrases.pageShowsRows : phrases.pageHidesRows,
    table.add === 'anyone' ? phrases.pageTakesRows : phrases.howToOpenForm(table.name),
    !reachable && sitePhrases.unreachable,
  ]);
  return report(call, table, 'publish', news);
}

export const publish: TableVerb = {
  also: ['terbitkan', 'publikasikan'],
  usage: usages.publish,
  needs: 'keep',
  isBare: true,
  run: publishPage,
};

export const unpublish: TableVerb = {
  also: ['tutup'],
  usage: usages.unpublish,
  needs: 'keep',
  isBare: true,
  async run({ service, user, call }, table) {
    if (!table.published) return phrases.notPublished(table.name);
    await service.configure(user, table.id, { published: false });
    return report(call, table, 'unpublish', phrases.unpublished(table.name));
  },
};

export const attach: TableVerb = {
  also: ['sambung', 'sambungkan'],
  usage: usages.attach,
  needs: 'keep',
  isBare: true,
  async run({ core, service, user, call }, table) {
    const workspace = await currentWorkspace(core.use(workspacesFeature).store, core.roleOf, call.turn);
    await service.attach(user, table.id, workspace.id, true);
    const done = report(call, table, `attach to ${workspace.id}`, phrases.attached(table.name, workspace.name));
    const rights = phrases.rights(table);
    // The model often changes them next, and the chat must not read both.
    if (call.via === 'tool') call.turn.announce(() => (call.turn.state(rightsTold).has(table.id) ? undefined : rights));
    return withPageGuide(call.turn, table, joinPhrases([done, rights]));
  },
};

export const detach: TableVerb = {
  also: ['lepas', 'lepaskan'],
  usage: usages.detach,
  needs: 'keep',
  isBare: true,
  async run({ service, user, call }, table) {
    await service.detachAll(user, table.id);
    return report(call, table, 'detach', phrases.detached(table.name));
  },
};
