import { formatSize } from '../../../i18n/size.ts';
import { sendPhrases, transferUsages } from '../../../i18n/transfer.ts';
import { pack } from '../../../workspace/archive/pack.ts';
import type { Verb } from '../verb.ts';
import { deliver } from './send.ts';

export const zip: Verb = {
  needs: 'use',
  usage: transferUsages.zip,

  async run(_, { call: { turn }, workspaces }, { id, name }) {
    const file = await deliver(turn, async () => ({
      name: `${name}.zip`,
      mime: 'application/zip',
      ...(await workspaces.view(id, turn, () => pack(workspaces.files(id), name, turn.signal))),
    }));
    return sendPhrases.zipped(file.name, file.count, formatSize(file.bytes.length));
  },
};
