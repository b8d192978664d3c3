import type { BackendParts } from '../agent/backends/choose.ts';
import { checkAi, checkFallbackAi } from '../agent/connection-test.ts';
import type { WhatsApp } from '../channels/whatsapp/channel.ts';
import type { Check } from '../check.ts';
import { checkClaude } from '../doctor/claude.ts';
import { checkDatabase } from '../doctor/database.ts';
import { checkDisk } from '../doctor/disk.ts';
import { checkFfmpeg } from '../doctor/ffmpeg.ts';
import { checkNode } from '../doctor/node.ts';
import { checkPersonaFile } from '../doctor/persona.ts';
import { checkPython, checkSandbox } from '../doctor/sandbox.ts';
import { checkPorts, checkPublicUrl } from '../doctor/web.ts';
import { checkWhatsApp } from '../doctor/whatsapp.ts';

interface DoctorParts extends BackendParts {
  /** Whether a bot runs in this home, in this process or another. */
  readonly running: boolean;
  /** Only in the bot's own process. */
  readonly whatsapp?: WhatsApp | undefined;
}

/** The slowest come last. None may change the bot's data, since it may be running in another process. */
export function wireChecks(parts: DoctorParts): Check[] {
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
