import type { AiParts } from '../actions/parts.ts';
import { Alerts } from '../agent/alerts.ts';
import { createBackend } from '../agent/backends/choose.ts';
import { Budgets } from '../agent/budgets.ts';
import { livePersona } from '../agent/live-persona.ts';
import { Mind } from '../agent/mind.ts';
import { Photos } from '../agent/photos.ts';
import { KnownNumbers } from '../agent/privacy/known-numbers.ts';
import type { ChatParts } from '../chat/parts.ts';
import { Darkroom } from '../pictures/darkroom.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { Workbench } from '../sandbox/workbench.ts';
import { Services } from '../services/services.ts';
import { Listener } from '../voice/listener.ts';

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
