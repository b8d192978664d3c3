import { Hono } from 'hono';
import * as v from 'valibot';
import { checkAi, checkFallbackAi } from '../../../ai/connection-test.ts';
import { listModels } from '../../../ai/providers/gateway/models.ts';
import type { Changes } from '../../../base/config/configuration.ts';
import { unwrap } from '../../../base/config/env-file.ts';
import { InvalidSettings } from '../../../base/config/load.ts';
import { maskSecrets, type SettingName, type Settings, settingsIn, type Topic } from '../../../base/config/settings.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import { lifecyclePhrases } from '../../../base/phrases.ts';
import type { OperatorParts } from '../../bot.ts';
import { AI_FIELDS, AiFields, MODEL_LIST } from '../ai-fields.tsx';
import { done, type FormAnswer, invalid, readForm } from '../forms.ts';
import type { DashboardEnv, Page, Visit } from '../page.ts';
import { settingsPhrases as phrases } from '../phrases/settings.ts';
import { PresetButtons } from '../preset-buttons.tsx';
import { SettingField } from '../setting-field.tsx';

const SERVICES = ['TRANSCRIBE', 'SPEECH', 'IMAGE'] as const;
const fields = v.record(v.string(), v.pipe(v.string(), v.trim()));

export function settingsPage(parts: OperatorParts): Page {
  const { configuration, settings, log, audit } = parts;
  const routes = new Hono<DashboardEnv>();

  routes.get('/', (c) => {
    const { t } = c.var;
    const props = { t, configuration, variables: configuration.variables() };
    const waiting = configuration.awaitingRestart();
    return c.render(
      <form method="post" action="/config/settings">
        {waiting.length > 0 && <p class="note warning">{t(phrases.awaitingRestart(waiting))}</p>}
        {configuration.topics.map(({ id, title, table }) => (
          <details class="card" id={id} open={id === 'ai'}>
            <summary>{t(title)}</summary>
            {id === 'ai' && <AiFields {...props} />}
            {(Object.keys(table) as SettingName[])
              .filter((name) => !AI_FIELDS.some((shown) => shown === name))
              .map((name) => (
                <>
                  {SERVICES.filter((service) => name === `${service}_MODEL`).map((service) => (
                    <PresetButtons {...props} service={service} />
                  ))}
                  <SettingField {...props} name={name} />
                </>
              ))}
          </details>
        ))}
        <p class="actions sticky">
          <button type="submit" class="primary" id="save">
            {t(phrases.save)}
          </button>
        </p>
      </form>,
    );
  });

  routes.post('/', (c) =>
    withChanges(c, configuration.topics, async (changes) => {
      if (changes.size === 0) return done(c, phrases.unchanged);
      const wasSharing = settings.SHARE_PHONE_NUMBERS;
      configuration.save(changes);
      const detail = phrases.changed([...changes.keys()]);
      log.info(detail);
      audit.recordChange({ action: 'settings', detail });
      if (settings.SHARE_PHONE_NUMBERS && !wasSharing) log.warn(lifecyclePhrases.sharingNumbers);
      if (changes.has('CONFIG_TOKEN')) return done(c, phrases.tokenChanged, 'warning');
      const waiting = configuration.awaitingRestart();
      return waiting.length > 0 ? done(c, phrases.awaitingRestart(waiting), 'warning') : done(c, phrases.saved);
    }),
  );

  routes.post('/test', (c) =>
    withChanges(c, configuration.topics, async (changes) => c.json(await test(c, configuration.preview(changes)))),
  );

  async function test(c: Visit, candidate: Settings): Promise<FormAnswer> {
    const trial = { ...parts, settings: candidate };
    const findings = (await Promise.all([checkAi(trial)(), checkFallbackAi(trial)()])).flatMap((found) => found ?? []);
    const tone =
      (['failed', 'warning'] as const).find((bad) => findings.some(({ verdict }) => verdict === bad)) ?? 'ok';
    const models = tone !== 'ok' && candidate.AI_BACKEND === 'gateway' ? await listModels(candidate) : [];
    const lacksOnlyModel = models.length > 0 && !candidate.AI_MODEL?.length;
    const texts = lacksOnlyModel ? [] : findings.map(({ text }) => text);
    return {
      tone: lacksOnlyModel ? 'warning' : tone,
      message: c.var.t(joinPhrases([...texts, models.length > 0 && phrases.modelsFound(models.length)])),
      suggestions: { [MODEL_LIST]: models.map((model) => maskSecrets(model, candidate)) },
    };
  }

  return { path: 'settings', title: phrases.title, routes };
}

/** Calls `use` with the fields that the operator changed. An untouched mask is no change. */
async function withChanges(
  c: Visit,
  topics: readonly Topic[],
  use: (changes: Changes) => Promise<Response>,
): Promise<Response> {
  const form = await readForm(c, fields);
  const changes = new Map<SettingName, string>();
  for (const [name] of settingsIn(topics)) {
    const text = form[name];
    if (text !== undefined && text !== form[`was:${name}`]) changes.set(name, unwrap(name, text));
  }
  try {
    return await use(changes);
  } catch (error) {
    if (error instanceof InvalidSettings) return invalid(c, error.problems);
    throw error;
  }
}
