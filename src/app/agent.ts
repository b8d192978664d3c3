import { Alerts } from '../ai/alerts.ts';
import { Mind } from '../ai/client.ts';
import { livePersona } from '../ai/persona/live.ts';
import { KnownNumbers } from '../ai/privacy/known-numbers.ts';
import { createBackend } from '../ai/providers/choose.ts';
import { Budgets } from '../ai/token-budgets.ts';
import type { ChatParts } from '../chat/parts.ts';
import { Photos } from '../features/media/photos.ts';
import { Darkroom } from '../features/media/pictures/image-converter.ts';
import { Services } from '../features/media/services/services.ts';
import { Listener } from '../features/media/voice/transcriber.ts';
import type { Workbench } from '../sandbox/converter.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { AiParts } from './parts.ts';

export function wireMind(parts: ChatParts & { readonly sandbox: Sandbox; readonly workbench: Workbench }): AiParts {
  const { db, home, settings, log } = parts;
  const budgets = new Budgets(db, settings, parts.fullDisk);
  const backend = createBackend(parts);
  const services = new Services({ settings, log, budgets });
  const numbers = new KnownNumbers(parts);
  return {
    alerts: new Alerts(parts),
    budgets,
    photos: new Photos(parts.attachments, new Darkroom(parts.workbench)),
    numbers,
    mind: new Mind({ ...parts, backend, budgets, numbers }),
    services,
    listener: new Listener({ ...parts, services }),
    persona: livePersona(home.personaFile, settings, log),
  };
}
