import { Alerts } from '../ai/alerts.ts';
import { AiClient } from '../ai/client.ts';
import { livePersona } from '../ai/persona/live.ts';
import { KnownNumbers } from '../ai/privacy/known-numbers.ts';
import { createBackend } from '../ai/providers/choose.ts';
import { TokenBudgets } from '../ai/token-budgets.ts';
import type { ChatParts } from '../chat/parts.ts';
import { Photos } from '../features/media/photos.ts';
import { ImageConverter } from '../features/media/pictures/image-converter.ts';
import { Services } from '../features/media/services/services.ts';
import { Transcriber } from '../features/media/voice/transcriber.ts';
import type { Converter } from '../sandbox/converter.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { AiParts } from './parts.ts';

export function wireMind(parts: ChatParts & { readonly sandbox: Sandbox; readonly converter: Converter }): AiParts {
  const { db, home, settings, log } = parts;
  const tokenBudgets = new TokenBudgets(db, settings, parts.fullDisk);
  const backend = createBackend(parts);
  const services = new Services({ settings, log, tokenBudgets });
  const numbers = new KnownNumbers(parts);
  return {
    alerts: new Alerts(parts),
    tokenBudgets,
    photos: new Photos(parts.attachments, new ImageConverter(parts.converter)),
    numbers,
    ai: new AiClient({ ...parts, backend, tokenBudgets, numbers }),
    services,
    transcriber: new Transcriber({ ...parts, services }),
    persona: livePersona(home.personaFile, settings, log),
  };
}
