import { Refusal } from '../../../../base/errors.ts';
import { joinPhrases } from '../../../../base/phrase.ts';
import { formatSize } from '../../../../base/size.ts';
import { isPackagePath, MAX_DEPTH, MAX_ENTRIES } from '../../limits.ts';
import { editPhrases } from '../../phrases/edit.ts';
import { commandPhrases, filePhrases, storagePhrases, usages } from '../../phrases/workspace.ts';
import { showCode, showPage } from '../show.ts';
import type { Verb } from '../verb.ts';

const PAGE_FILES = 50;

export const files: Verb = {
  needs: 'use',
  usage: usages.files,

  parse(rest) {
    if (!/^\d{0,9}$/.test(rest.trim())) throw new Refusal(commandPhrases.writeItAs(usages.files.syntax));
    return { page: Number(rest) };
  },

  async run(fields, { call, workspaces, settings }, { id, name }) {
    const survey = await workspaces.files(id).survey();
    if (survey.entries === 0) return filePhrases.noFiles(name);
    const page = fields.page || 1;
    const own = survey.files.filter(({ path }) => !isPackagePath(path));
    const packaged = survey.files.filter(({ path }) => isPackagePath(path));
    const lines = own
      .toSorted((a, b) => (a.path < b.path ? -1 : 1))
      .slice((page - 1) * PAGE_FILES, page * PAGE_FILES)
      .map(({ path, size }) => `${path} (${formatSize(size)})`);
    return joinPhrases([
      filePhrases.summary(name, own.length, formatSize(survey.bytes), settings.WORKSPACE_QUOTA_MB),
      lines.length > 0 && showCode(lines.join('\n'), call),
      packaged.length > 0 &&
        editPhrases.packages(packaged.length, formatSize(packaged.reduce((sum, { size }) => sum + size, 0))),
      showPage(page, Math.ceil(own.length / PAGE_FILES) || 1, '/ws files', call),
      survey.overgrown && storagePhrases.tooManyFiles(MAX_ENTRIES, MAX_DEPTH),
    ]);
  },
};
