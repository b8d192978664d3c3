import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { formatMoment } from '../../../base/time.ts';
import { AUDIT_KEPT, type AuditRow } from '../../../chat/audit.ts';
import type { Ignored } from '../../../chat/ignored.ts';
import { IGNORE_REASONS, ignoredPhrases } from '../../../chat/phrases/ignored.ts';
import type { OperatorParts } from '../../bot.ts';
import { Heading, List, readQuery, Tabs } from '../list.tsx';
import type { DashboardEnv, Page } from '../page.ts';
import { ACT_TITLES } from '../phrases/acts.ts';
import { ignoredPagePhrases, auditPagePhrases as phrases } from '../phrases/audit.ts';

const TABS = { '/config/audit': phrases.tab, '/config/audit/ignored': ignoredPagePhrases.tab };
const TONES = { done: 'ok', denied: 'failed', changed: 'warning' } as const;

export function auditPage({ settings, audit, ignored }: OperatorParts): Page {
  const routes = new Hono<DashboardEnv>();

  routes.get('/', (c) => {
    const { t } = c.var;
    const titles = Object.fromEntries(Object.entries(ACT_TITLES).map(([act, title]) => [act, t(title)]));
    const row = ({
      at,
      outcome,
      act,
      title,
      subject,
      person,
      groupName,
      english,
      indonesian,
    }: AuditRow): JSX.Element => (
      <div>
        <Heading
          name={subject === null ? title : `${title}: ${subject}`}
          badges={[[t(phrases.filters[outcome]), TONES[outcome]]]}
          facts={[t(formatMoment(at, settings.BOT_TIMEZONE)), person, person && (groupName ?? t(phrases.privateChat))]}
        />
        {english !== act && <p class="help">{t({ id: indonesian, en: english })}</p>}
      </div>
    );
    return c.render(
      <>
        <Tabs c={c} tabs={TABS} />
        <List c={c} listing={audit.list(readQuery(c, phrases.filters), titles)} words={phrases} row={row} />
        <p class="help">{t(phrases.kept(AUDIT_KEPT))}</p>
      </>,
    );
  });

  routes.get('/ignored', (c) => {
    const { t } = c.var;
    const words = { ...ignoredPagePhrases, none: ignoredPhrases.none };
    const row = ({ at, reason, sender, group }: Ignored): JSX.Element => (
      <div class="sentence">
        <Heading
          name={t(IGNORE_REASONS[reason])}
          badges={[]}
          facts={[t(formatMoment(at, settings.BOT_TIMEZONE)), sender, sender && (group ?? t(phrases.privateChat))]}
        />
      </div>
    );
    return c.render(
      <>
        <Tabs c={c} tabs={TABS} />
        <List c={c} listing={ignored.list(readQuery(c, words.filters))} words={words} row={row} />
      </>,
    );
  });

  return { path: 'audit', title: phrases.title, routes };
}
