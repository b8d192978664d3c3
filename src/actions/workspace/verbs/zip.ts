import type { Phrase } from '../../../i18n/phrase.ts';
import { formatSize } from '../../../i18n/size.ts';
import { sendPhrases, transferUsages } from '../../../i18n/transfer.ts';
import { pack } from '../../../workspace/archive/pack.ts';
import type { Verb } from '../verb.ts';

export const zip: Verb = {
  needs: 'use',
  usage: transferUsages.zip,

  run(_, { call: { turn }, workspaces, transfers }, { id, name }) {
    async function sendZip(): Promise<Phrase> {
      const { bytes, count } = await pack(workspaces.files(id), name, turn.signal);
      await turn.sendFile({ name: `${name}.zip`, mime: 'application/zip', bytes });
      return sendPhrases.zipped(`${name}.zip`, count, formatSize(bytes.length));
    }
    return workspaces.view(id, turn, () => transfers.add(sendZip));
  },
};
