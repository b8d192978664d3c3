import type { Action } from '../actions/action.ts';
import { createDrawAction } from '../actions/draw.ts';
import type { ActionParts } from '../actions/parts.ts';
import { createSpeakAction } from '../actions/speak.ts';
import { createTranscribeAction } from '../actions/transcribe.ts';

export function wireSpeechActions(parts: ActionParts): Action[] {
  return [createTranscribeAction(parts), createSpeakAction(parts), createDrawAction(parts)];
}
