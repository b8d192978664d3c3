import { checkAi, checkFallbackAi } from '../../ai/connection-test.ts';
import type { BackendParts } from '../../ai/providers/choose.ts';
import type { Check } from '../../base/check.ts';
import type { WhatsApp } from '../../channels/whatsapp/channel.ts';
import { checkClaude } from './claude.ts';
import { checkDatabase } from './database.ts';
import { checkDisk } from './disk.ts';
import { checkFfmpeg } from './ffmpeg.ts';
import { checkNode } from './node.ts';
import { checkPersonaFile } from './persona.ts';
import { checkPython, checkSandbox } from './sandbox.ts';
import { checkPorts, checkPublicUrl } from './web.ts';
import { checkWhatsApp } from './whatsapp.ts';

interface DoctorParts extends BackendParts {
  /** Whether a bot runs in this home, in this process or another. */
  readonly running: boolean;
  /** Only in the bot's own process. */
  readonly whatsapp?: WhatsApp | undefined;
}

/** The slowest come last. None may change the bot's data, since it may be running in another process. */
export function listChecks(parts: DoctorParts): Check[] {
  return [
    checkNode(process.versions.node),
    checkPersonaFile(parts.home),
    checkDisk(parts),
    checkDatabase(parts),
    checkSandbox(parts),
    checkPython(parts),
    checkFfmpeg(parts),
    checkPorts(parts),
    checkPublicUrl(parts),
    checkWhatsApp(parts),
    checkAi(parts),
    checkFallbackAi(parts),
    checkClaude(parts),
  ];
}
