import { totalmem } from 'node:os';
import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { reportUsage } from '../../../ai/usage-report.ts';
import { sandboxPhrases } from '../../../sandbox/phrases.ts';
import type { OperatorParts } from '../../bot.ts';
import { Checklist } from '../checklist.tsx';
import type { DashboardEnv, Page } from '../page.ts';
import { overviewPhrases as phrases } from '../phrases/overview.ts';
import { settingsPhrases } from '../phrases/settings.ts';
import { UsageChart } from '../usage-chart.tsx';
import { whatsAppRoutes } from '../whatsapp-link.tsx';

const CHART_DAYS = 14;
const MB = 1024 ** 2;

export function overviewPage(parts: OperatorParts): Page {
  const { configuration, settings, sandbox, diskBudget } = parts;
  const routes = new Hono<DashboardEnv>();
  routes.route('/whatsapp', whatsAppRoutes(parts.whatsapp));
  routes.get('/', async (c) => {
    const { t } = c.var;
    const [status, { notes }, diskBytes] = await Promise.all([parts.status(), sandbox.findings(), diskBudget.used()]);
    const { whatsapp, ai } = status;
    const { tier } = status.sandbox;
    const waiting = configuration.awaitingRestart();
    const memoryMb = Number(configuration.variables().SERVER_MEMORY) || Math.round(totalmem() / MB);
    return c.render(
      <>
        {waiting.length > 0 && <p class="note warning">{t(settingsPhrases.awaitingRestart(waiting))}</p>}
        <Checklist c={c} parts={parts} status={status} />
        <div class="tiles">
          <Tile
            title="WhatsApp"
            tone={whatsapp.state === 'open' ? 'ok' : 'warning'}
            value={t(phrases.whatsappStates[whatsapp.state])}
          >
            {t(phrases.running(status.version, status.uptimeSeconds))}
          </Tile>
          <Tile
            title="AI"
            tone={ai.configured ? 'ok' : 'warning'}
            value={t(ai.configured ? phrases.aiSet : phrases.aiUnset)}
          >
            {ai.models.join(', ')}
          </Tile>
          <Gauge title={t(phrases.memory)} used={status.memoryMb} limit={memoryMb} />
          <Gauge title={t(phrases.disk)} used={Math.ceil(diskBytes / MB)} limit={settings.DISK_BUDGET_MB} />
          <Tile
            title="Sandbox"
            tone={tier === 'full' ? 'ok' : tier === 'none' ? 'failed' : 'warning'}
            value={tier}
            wide
          >
            {[sandboxPhrases.tiers[tier], ...notes].map((note) => (
              <span class="sentence">{t(note)}</span>
            ))}
          </Tile>
        </div>
        <section class="card">
          <h2>{t(phrases.usage(CHART_DAYS))}</h2>
          <UsageChart c={c} report={reportUsage(parts, CHART_DAYS)} />
        </section>
      </>,
    );
  });
  return { path: '', title: phrases.title, routes };
}

interface TileProps {
  readonly title: string;
  readonly value: string;
  readonly tone: 'ok' | 'warning' | 'failed';
  readonly wide?: boolean;
  readonly children?: Child;
}

function Tile({ title, value, tone, wide, children }: TileProps): JSX.Element {
  return (
    <section class={wide ? 'card wide' : 'card'}>
      <h2>{title}</h2>
      <p class={`state ${tone}`}>{value}</p>
      <p class="help">{children}</p>
    </section>
  );
}

function Gauge({ title, used, limit }: { title: string; used: number; limit: number }): JSX.Element {
  return (
    <Tile title={title} tone={used < limit * 0.9 ? 'ok' : 'warning'} value={`${used} MB`}>
      <progress value={used} max={limit} aria-label={title} /> {`${used} / ${limit} MB`}
    </Tile>
  );
}
