import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { OperatorParts } from '../bot.ts';
import { ownerAdvice } from '../owners.ts';
import { isBehindTlsProxy, isLocal, visitedOrigin } from '../server/transport.ts';
import type { Status } from '../status.ts';
import { AiFields } from './ai-fields.tsx';
import type { Visit } from './page.ts';
import { overviewPhrases as phrases } from './phrases/overview.ts';
import { settingsPhrases } from './phrases/settings.ts';
import { SettingField } from './setting-field.tsx';
import { WhatsAppLink } from './whatsapp-link.tsx';

type StepName = keyof typeof phrases.steps;

/** The four things that a new bot lacks, each with the form that supplies it. The first undone one is open. */
export function Checklist({
  c,
  parts,
  status,
}: {
  c: Visit;
  parts: OperatorParts;
  status: Status;
}): JSX.Element | null {
  const { t } = c.var;
  const { configuration, settings, whatsapp } = parts;
  const props = { t, configuration, variables: configuration.variables() };
  const saving = (name: StepName, fields: Child): JSX.Element => (
    <form method="post" action="/config/settings">
      {fields}
      <p class="actions">
        <button type="submit" class="primary" id={`save-${name}`}>
          {t(settingsPhrases.save)}
        </button>
      </p>
    </form>
  );
  const guess = visitedBase(c, settings.SITE_PORT);
  const steps: readonly { name: StepName; isDone: boolean; body: JSX.Element }[] = [
    { name: 'ai', isDone: status.ai.configured, body: saving('ai', <AiFields {...props} />) },
    {
      name: 'owner',
      isDone: parts.owners.exist,
      body: (
        <>
          {ownerAdvice(parts).map((advice) => (
            <p>{t(advice)}</p>
          ))}
          {saving('owner', <SettingField {...props} name="OWNER_NUMBERS" />)}
        </>
      ),
    },
    { name: 'whatsapp', isDone: status.whatsapp.state === 'open', body: <WhatsAppLink t={t} whatsapp={whatsapp} /> },
    {
      name: 'sites',
      isDone: status.sites.reachable,
      body: saving(
        'sites',
        <>
          <SettingField {...props} name="PUBLIC_URL" />
          {guess && (
            <button type="button" data-fill="PUBLIC_URL" value={guess}>
              {t(phrases.useAddress(guess))}
            </button>
          )}
        </>,
      ),
    },
  ];
  const left = steps.filter(({ isDone }) => !isDone);
  if (left.length === 0) return null;
  return (
    <section class="card checklist">
      <h2>{t(phrases.checklist(steps.length - left.length, steps.length))}</h2>
      {steps.map((step) => (
        <details
          id={`step-${step.name}`}
          class={step.isDone ? 'done' : undefined}
          open={step === left[0]}
          data-follows-server
        >
          <summary>
            {t(phrases.steps[step.name])} {step.isDone && <span class="badge ok">{t(phrases.stepDone)}</span>}
          </summary>
          {step.body}
        </details>
      ))}
    </section>
  );
}

/** The operator has just reached this host from outside, so members probably can too. */
function visitedBase(c: Visit, sitePort: number | undefined): string | undefined {
  const { host, hostname } = visitedOrigin(c);
  if (isBehindTlsProxy(c)) return sitePort ? undefined : `https://${host}`;
  // Not the bot's own TLS, or every member would meet the browser's warning.
  return isLocal(c) ? undefined : `http://${sitePort ? `${hostname}:${sitePort}` : host}`;
}
