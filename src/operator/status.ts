import { readVersion } from '../base/installation.ts';
import type { Language } from '../base/phrase.ts';
import type { WhatsApp } from '../channels/whatsapp/channel.ts';
import type { Core } from '../features/feature.ts';
import { siteBase } from '../features/sites/index.ts';
import type { Findings, Tier } from '../sandbox/types.ts';

/** What `/api/status` answers and the console's `status` shows. Fields may be added, never removed. */
export interface Status {
  readonly version: string;
  readonly uptimeSeconds: number;
  readonly memoryMb: number;
  readonly whatsapp: {
    readonly state: 'off' | 'connecting' | 'pairing' | 'open' | 'stopped';
    readonly qr?: string | undefined;
    readonly problem?: string | undefined;
  };
  readonly sandbox: {
    readonly tier: Tier | 'none';
    readonly landlockAbi: number;
    readonly python: 'native' | 'pyodide';
    readonly notes: readonly string[];
  };
  readonly ai: { readonly configured: boolean; readonly models: readonly string[] };
  readonly sites: { readonly url: string; readonly reachable: boolean };
}

export function sandboxStatus({ confinement, python, notes }: Findings, language: Language): Status['sandbox'] {
  return {
    tier: confinement?.tier ?? 'none',
    landlockAbi: confinement?.landlockAbi ?? 0,
    python: python ? 'native' : 'pyodide',
    notes: notes.map((note) => note[language]),
  };
}

export function createStatus({ settings, sandbox, ai }: Core, whatsapp: WhatsApp | undefined): () => Promise<Status> {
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
