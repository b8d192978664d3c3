import { formatSize } from '../../../i18n/size.ts';
import { sendPhrases, transferUsages } from '../../../i18n/transfer.ts';
import { pack } from '../../../workspace/archive/pack.ts';
import type { Verb } from '../verb.ts';

export const zip: Verb = {
  needs: 'use',
  bulky: true,
  usage: transferUsages.zip,

  async run(_, { call: { turn }, workspaces }, { id, name }) {
    const packed = await workspaces.view(id, turn, () => pack(workspaces.files(id), name, turn.signal));
    const file = { name: `${name}.zip`, mime: 'application/zip', ...packed };
    await turn.sendFile(file);
    return sendPhrases.zipped(file.name, file.count, formatSize(file.bytes.length));
  },
};
