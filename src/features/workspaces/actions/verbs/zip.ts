import type { Phrase } from '../../../../base/phrase.ts';
import { formatSize } from '../../../../base/size.ts';
import { pack } from '../../archive/pack.ts';
import { sendPhrases, transferUsages } from '../../phrases/transfer.ts';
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
