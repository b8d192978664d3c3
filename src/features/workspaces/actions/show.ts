import { Refusal } from '../../../base/errors.ts';
import { type Phrase, verbatim } from '../../../base/phrase.ts';
import type { Call } from '../../../chat/actions/action.ts';
import { filePhrases } from '../phrases/workspace.ts';

/** The model gets the text as it is. In a chat a fence keeps its `*` and `_` from turning into formatting. */
export function showCode(text: string, { via }: Call): Phrase {
  return verbatim(via === 'tool' ? text : `\`\`\`\n${text.replace(/\n$/, '')}\n\`\`\``);
}

/** Says how to get the next page, when there is more than one. `command` is what to type before its number. */
export function showPage(page: number, pages: number, command: string, { via }: Call): Phrase | undefined {
  if (page > pages) throw new Refusal(filePhrases.noSuchPage(pages));
  if (pages === 1) return undefined;
  if (page === pages) return filePhrases.lastPage(pages);
  return filePhrases.morePages(page, pages, via === 'tool' ? `page=${page + 1}` : `${command} ${page + 1}`);
}
