import { Hono } from 'hono';
import * as v from 'valibot';
import { savePersona } from '../../../ai/persona/file.ts';
import { checkPersona } from '../../../ai/persona/persona.ts';
import { estimateTokens } from '../../../ai/tokens.ts';
import type { OperatorParts } from '../../bot.ts';
import { done, invalid, readForm } from '../forms.ts';
import type { DashboardEnv, Page } from '../page.ts';
import { personaPagePhrases as phrases } from '../phrases/persona.ts';

const fields = v.object({
  name: v.string(),
  nicknames: v.string(),
  character: v.pipe(
    v.string(),
    v.transform((text) => text.replace(/\r\n?/g, '\n')),
  ),
});

export function personaPage({ home, persona, audit }: OperatorParts): Page {
  const routes = new Hono<DashboardEnv>();

  routes.get('/', (c) => {
    const { t } = c.var;
    const { name, nicknames, character } = persona();
    const controls = {
      name: <input id="name" name="name" value={name} aria-describedby="name-help name-error" />,
      nicknames: (
        <input
          id="nicknames"
          name="nicknames"
          value={nicknames.join(', ')}
          aria-describedby="nicknames-help nicknames-error"
        />
      ),
      character: (
        <textarea id="character" name="character" rows={12} aria-describedby="character-help character-error">
          {character}
        </textarea>
      ),
    };
    return c.render(
      <form class="card" method="post" action="/config/persona">
        {(['name', 'nicknames', 'character'] as const).map((key) => (
          <div class="field">
            <label for={key}>{t(phrases.labels[key])}</label>
            {controls[key]}
            <p id={`${key}-error`} class="error" />
            <p id={`${key}-help`} class="help">
              {t(phrases.help[key])} {key === 'character' && t(phrases.cost(estimateTokens(character)))}
            </p>
          </div>
        ))}
        <p class="actions">
          <button type="submit" class="primary" id="save">
            {t(phrases.save)}
          </button>
          <a href="/config/playground">{t(phrases.tryIt)}</a>
        </p>
      </form>,
    );
  });

  routes.post('/', async (c) => {
    const checked = checkPersona(await readForm(c, fields));
    if (Array.isArray(checked))
      return invalid(c, new Map(Object.entries(phrases.problems).filter(([key]) => checked.includes(key))));
    savePersona(home.personaFile, checked);
    audit.recordChange({ action: 'persona', detail: phrases.saved });
    return done(c, phrases.saved);
  });

  return { path: 'persona', title: phrases.title, routes };
}
