import * as v from 'valibot';
import { Denial, Refusal } from '../../../base/errors.ts';
import { parsePath } from '../../../base/fence/path.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import { isPrivateName, sitePhrases } from '../../sites/index.ts';
import { adviceOnProject } from '../built-site.ts';
import { sharingPhrases, sharingUsages } from '../phrases/sharing.ts';
import { usages } from '../phrases/workspace.ts';
import { writeFile } from './editing.ts';
import { FIELDS, PATH } from './fields.ts';
import { mentionedPeople, parsePeople } from './mentioned.ts';
import { checkFolder, reportCheck } from './site-check.ts';
import { allAs } from './typed.ts';
import { defineVerb, report, type Verb } from './verb.ts';

export const publish = defineVerb({
  needs: 'manage',
  usage: usages.publish,
  input: v.object({ path: FIELDS.path }),
  parse: allAs('path'),

  async run({ path: typed }, context, workspace) {
    const { call, workspaces, sites, siteLink } = context;
    const { id, name, siteFolder, lastSiteFolder, siteScope } = workspace;
    const files = workspaces.files(id);
    // Publishing again never moves or widens a site unless it is asked to.
    const usual = siteScope ? lastSiteFolder : files.kindOf(parsePath('public')) === 'folder' ? 'public' : '';
    const path = parsePath(typed || usual);
    const folder = path.join('/');
    if (files.kindOf(path) !== 'folder' || path.some(isPrivateName)) throw new Refusal(sitePhrases.badFolder(folder));
    // Models send "." for a path that they mean to leave out.
    const isByName = Boolean(typed) && (folder !== '' || call.via === 'command');
    const scope = isByName ? 'whole' : (!typed && siteScope) || 'linked';
    const check = await checkFolder(context, id, folder, scope);

    // Read anew, since it may have been taken down during the check.
    if (workspaces.store.get(id)?.takenDown) throw new Denial(sitePhrases.takenDown(name));
    call.turn.signal.throwIfAborted();
    workspaces.store.publish(id, folder, scope);
    call.audit(`publish ${id}`);
    // What visitors reported ended when it was closed.
    if (siteFolder !== folder) sites.errors.forget(id);
    const { url, reachable } = siteLink(id);
    const opens = scope === 'whole' ? sitePhrases.opensWhole : sitePhrases.opensPages;
    return reportCheck(context, workspace, check, ({ count, leftOut }, works) =>
      joinPhrases([
        (works ? sitePhrases.published : sitePhrases.publishedBroken)(name, url),
        opens(folder, count),
        leftOut,
        scope === 'linked' && adviceOnProject(files, parsePath('')),
        !reachable && sitePhrases.unreachable,
      ]),
    );
  },
});

export const writeAndPublish = defineVerb({
  needs: 'manage',
  startsWorkspace: true,
  usage: usages.write,
  input: v.object({ path: PATH, content: v.unwrap(FIELDS.content) }),

  async run({ path, content }, context, workspace) {
    const written = await writeFile(workspace.id, path, content, context);
    context.sites.errors.noteChange(workspace.id);
    return joinPhrases([written, await publish.run({}, context, workspace)]);
  },
});

export const unpublish: Verb = {
  needs: 'manage',
  usage: usages.unpublish,

  run(_input, { call, workspaces }, { id, name, siteFolder }) {
    if (siteFolder === null) return sitePhrases.notPublished(name);
    workspaces.store.unpublish(id);
    return report(call, `unpublish ${id}`, sitePhrases.unpublished(name));
  },
};

export const share = defineVerb({
  needs: 'manage',
  usage: sharingUsages.share,
  input: v.object({ people: FIELDS.people }),
  parse: (rest) => parsePeople(rest, sharingUsages.share),

  async run({ people: named }, { call, memberNames, access, workspaces }, { id, name, groupId }) {
    if (groupId === null) throw new Denial(sharingPhrases.personal);
    const people = mentionedPeople(named, { call, memberNames });
    for (const person of people) await access.requireMember(person, call.turn.actor.chat);
    const ids = people.map((person) => person.id);
    workspaces.store.share(id, ids);
    return report(call, `share ${id} with ${ids.join(' ')}`, sharingPhrases.shared(name, people));
  },
});

export const unshare = defineVerb({
  needs: 'manage',
  usage: sharingUsages.unshare,
  input: v.object({ people: FIELDS.people }),
  parse: (rest) => parsePeople(rest, sharingUsages.unshare),

  run({ people: named }, { call, memberNames, workspaces: { store } }, { id, name, groupId }) {
    if (groupId === null) throw new Denial(sharingPhrases.personal);
    const people = mentionedPeople(named, { call, memberNames });
    const sharers = people.filter((person) => store.isSharedWith(id, person.id));
    const others = people.filter((person) => !sharers.includes(person));
    const ids = sharers.map((person) => person.id);
    store.unshare(id, ids);
    return joinPhrases([
      ids.length > 0 && report(call, `unshare ${id} from ${ids.join(' ')}`, sharingPhrases.unshared(name, sharers)),
      others.length > 0 && sharingPhrases.wasNotShared(name, others),
    ]);
  },
});
