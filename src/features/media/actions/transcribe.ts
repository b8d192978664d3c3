import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { voicePhrases as phrases } from '../phrases/voice.ts';
import type { MediaServices } from '../services.ts';
import { hasSound, type Transcriber } from '../voice/transcriber.ts';

/** It has no tool: the model gets transcripts with the request. */
export function createTranscribeAction(services: MediaServices, transcriber: Transcriber): Action {
  return {
    name: 'transcribe',
    input: v.object({}),
    command: {
      names: ['transcribe', 'transkrip'],
      topic: 'everyday',
      about: phrases.transcribeAbout,
      example: phrases.transcribeUsage.syntax,
      usage: [phrases.transcribeUsage],
    },
    missingSettings: () => services.missingSettings('TRANSCRIBE'),
    authorize: () => undefined,
    async run(_, { turn }) {
      const audio = [turn.request.attachment, turn.request.quote?.attachment].find(hasSound);
      if (!audio) throw new Refusal(phrases.whichAudio);
      return verbatim(`🎤 ${await transcriber.transcribe(audio, turn)}`);
    },
  };
}
