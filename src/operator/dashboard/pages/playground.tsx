import { Hono } from 'hono';
import type { OperatorParts } from '../../bot.ts';
import { MAX_FILE_MB, playgroundRoute } from '../../server/playground-route.ts';
import type { DashboardEnv, Page } from '../page.ts';
import { playgroundPhrases as phrases } from '../phrases/playground.ts';

export function playgroundPage({ settings, playground, persona }: OperatorParts): Page {
  const routes = new Hono<DashboardEnv>();
  routes.route('/say', playgroundRoute(settings, playground));
  routes.get('/', (c) => {
    const { t } = c.var;
    return c.render(
      <form
        id="playground"
        class="card"
        data-bot={persona().name}
        data-silent={t(phrases.silent)}
        data-voting={t(phrases.voting)}
        data-max-mb={MAX_FILE_MB}
        data-too-large={t(phrases.tooLarge(MAX_FILE_MB))}
      >
        <script type="module" src="/config/assets/playground.js" />
        <details>
          <summary>{t(phrases.who)}</summary>
          <div class="row">
            <label>
              {t(phrases.from)} <input name="from" value="Ani" maxlength={64} />
            </label>
            <label>
              {t(phrases.group)} <input name="group" maxlength={64} placeholder={t(phrases.privateChat)} />
            </label>
          </div>
          <label class="check">
            <input type="checkbox" name="admin" /> {t(phrases.admin)}
          </label>
          <label class="check">
            <input type="checkbox" name="addressed" checked /> {t(phrases.addressed)}
          </label>
        </details>
        <div id="transcript" role="log" tabindex={0} aria-label={t(phrases.transcript)}>
          <p class="help">{t(phrases.intro)}</p>
        </div>
        <div class="composer">
          <textarea name="text" rows={2} aria-label={t(phrases.message)} placeholder={t(phrases.message)} />
          <button type="submit" class="primary">
            {t(phrases.send)}
          </button>
        </div>
        <input type="file" name="file" aria-label={t(phrases.attach)} />
      </form>,
    );
  });
  return { path: 'playground', title: phrases.title, routes };
}
