import { readVersion } from '../base/installation.ts';
import type { WhatsApp } from '../channels/whatsapp/channel.ts';
import { siteBase } from '../features/sites/link.ts';
import { type Status, sandboxStatus } from '../operator/status.ts';
import type { ActionParts } from './parts.ts';

export function wireStatus({ settings, sandbox, ai }: ActionParts, whatsapp?: WhatsApp): () => Promise<Status> {
  const version = readVersion();
  return async () => {
    const findings = await sandbox.findings();
    const link = whatsapp?.status();
    return {
      version,
      uptimeSeconds: Math.round(process.uptime()),
      memoryMb: Math.round(process.memoryUsage.rss() / 1024 ** 2),
      whatsapp: { state: link?.state ?? 'off', qr: link?.qr, problem: link?.problem?.[settings.BOT_LANGUAGE] },
      sandbox: sandboxStatus(findings, settings.BOT_LANGUAGE),
      ai: { configured: ai.missingSettings().length === 0, models: settings.AI_MODEL ?? [] },
      sites: siteBase(settings),
    };
  };
}
