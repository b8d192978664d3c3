import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import type { Slot } from '../../../chat/types.ts';
import { checkPhrases, listProblems, type SiteCheck } from '../../sites/index.ts';
import type { SiteScope, Workspace } from '../store.ts';
import type { Context } from './verb.ts';

/** The news of publishing. */
type Publication = (check: SiteCheck, works: boolean) => Phrase;

/** What a turn has done to one site. */
interface Work {
  check: SiteCheck;
  publication?: Publication | undefined;
  /** Read when the turn ends, by when the model may have mended everything. */
  readonly line: () => Phrase | undefined;
}

const workOnSites: Slot<Map<string, Work>> = () => new Map();

export async function checkFolder(
  { workspaces, sites }: Context,
  id: string,
  folder: string,
  scope: SiteScope | null,
): Promise<SiteCheck> {
  return sites.checker.check(id, workspaces.files(id), folder, await workspaces.siteContents(id, folder, scope));
}

/** Nothing unless the workspace is published. */
export async function checkAfterChange(context: Context, id: string): Promise<Phrase | undefined> {
  const workspace = context.workspaces.store.get(id);
  if (!workspace || workspace.siteFolder === null) return undefined;
  context.sites.errors.noteChange(id);
  const check = await checkFolder(context, id, workspace.siteFolder, workspace.siteScope);
  const findings = reportCheck(context, workspace, check);
  return findings.en ? findings : undefined;
}

/** Gives the findings to whoever acted. If that is the model, the chat is told of those that outlast the turn. */
export function reportCheck(
  { call, workspaces }: Context,
  { id, name }: Workspace,
  check: SiteCheck,
  publication?: Publication,
): Phrase {
  const works = call.turn.state(workOnSites);
  const work: Work = works.get(id) ?? {
    check,
    line() {
      const isOpen = typeof workspaces.store.get(id)?.siteFolder === 'string';
      const left = isOpen ? work.check.problems() : [];
      if (left.length === 0) return work.publication?.(work.check, true);
      return joinPhrases([
        work.publication?.(work.check, false),
        checkPhrases.found(name, left.length),
        listProblems(left, 'brief'),
      ]);
    },
  };
  const hadProblems = work.check.problems().length > 0;
  work.check = check;
  work.publication = publication ?? work.publication;
  works.set(id, work);
  if (call.via === 'tool') call.turn.announce(work.line);

  const found = check.problems();
  return joinPhrases([
    publication?.(check, found.length === 0),
    found.length > 0
      ? joinPhrases([checkPhrases.found(name, found.length), listProblems(found, 'withAdvice')])
      : hadProblems && checkPhrases.mended,
    publication && !check.isWhole && checkPhrases.partlyChecked,
  ]);
}
