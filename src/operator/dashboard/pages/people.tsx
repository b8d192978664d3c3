import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import * as v from 'valibot';
import type { Settings } from '../../../base/config/settings.ts';
import { OperatorError } from '../../../base/errors.ts';
import type { Phrase } from '../../../base/phrase.ts';
import { isOwner } from '../../../chat/owners.ts';
import type { Person } from '../../../chat/types.ts';
import type { OperatorParts } from '../../bot.ts';
import { listPeople, type PersonRow } from '../../listings.ts';
import { removeClaim } from '../../owners.ts';
import { LimitForm, saveLimit } from '../daily-limit.tsx';
import { done, failed, readForm } from '../forms.ts';
import { ChangeButton, Heading, List, readQuery, Tabs } from '../list.tsx';
import type { Dashboard, DashboardEnv, Visit } from '../page.ts';
import { listPhrases } from '../phrases/frame.ts';
import { limitPhrases, peoplePagePhrases as phrases } from '../phrases/groups.ts';

const fields = v.object({ change: v.picklist(['block', 'unblock', 'unclaim']) });

/** The second tab of the groups' page. */
export function peopleRoutes(parts: OperatorParts, tabs: Readonly<Record<string, Phrase>>): Dashboard {
  const { db, settings, audit, tokenBudgets, people, rules } = parts;
  const routes = new Hono<DashboardEnv>();

  function find(c: Visit): Person & { readonly name: string } {
    const id = Number(c.req.param('id'));
    const person = people.find(id);
    if (!person) throw new OperatorError(listPhrases.gone);
    return { ...person, name: person.name ?? `#${id}` };
  }

  routes.get('/', (c) => {
    const listing = listPeople(db, tokenBudgets.day(), readQuery(c, phrases.filters));
    const row = (person: PersonRow): JSX.Element => (
      <Member c={c} person={person} hasClaimed={people.get(person.id).hasClaimed} settings={settings} />
    );
    return c.render(
      <>
        <Tabs c={c} tabs={tabs} />
        <List c={c} listing={listing} words={phrases} row={row} />
      </>,
    );
  });

  routes.post('/:id{\\d+}', async (c) => {
    const { change } = await readForm(c, fields);
    const person = find(c);
    if (change === 'unclaim') return done(c, removeClaim(parts, person));
    if (change === 'block' && isOwner(settings, person)) return failed(c, phrases.ownerHelp);
    rules.setBlocked(person, change === 'block');
    audit.recordChange({ action: 'person', verb: change, subject: person.name, detail: phrases.done[change] });
    return done(c, phrases.done[change]);
  });
  routes.post('/:id{\\d+}/limit', (c) => saveLimit(c, parts, 'person', () => find(c)));

  return routes;
}

interface MemberProps extends Pick<Person, 'hasClaimed'> {
  readonly c: Visit;
  readonly person: PersonRow;
  readonly settings: Settings;
}

function Member({ c, person, hasClaimed, settings }: MemberProps): JSX.Element {
  const { t } = c.var;
  const { id, name, channel, phone, blocked, tokens } = person;
  const owns = isOwner(settings, { channel, phone: phone ?? undefined, hasClaimed });
  const usual = settings.USER_DAILY_TOKENS;
  const limit = owns ? 0 : (person.dailyTokens ?? usual);
  const change = blocked ? 'unblock' : 'block';
  return (
    <details id={`person-${id}`}>
      <summary>
        <Heading
          name={name}
          badges={[
            owns ? [t(phrases.owner), 'ok'] : blocked && [t(phrases.filters.blocked), 'failed'],
            limit > 0 && tokens >= limit && [t(limitPhrases.spent), 'warning'],
          ]}
          facts={[
            phone ? `+${phone}` : `#${id}`,
            channel !== 'whatsapp' && channel,
            t(limitPhrases.today(tokens, limit)),
          ]}
        />
      </summary>
      {hasClaimed && (
        <form class="actions" method="post" action={`/config/groups/people/${id}`}>
          <ChangeButton id={`unclaim-${id}`} change="unclaim" danger>
            {t(phrases.buttons.unclaim)}
          </ChangeButton>
        </form>
      )}
      {owns ? (
        <p class="help">{t(phrases.ownerHelp)}</p>
      ) : (
        <>
          <form class="actions" method="post" action={`/config/groups/people/${id}`}>
            <ChangeButton id={`block-${id}`} change={change} danger={!blocked}>
              {t(phrases.buttons[change])}
            </ChangeButton>
          </form>
          <p class="help">{t(phrases.blockHelp)}</p>
          <LimitForm c={c} scope="person" action={`/config/groups/people/${id}/limit`} row={person} usual={usual} />
        </>
      )}
    </details>
  );
}
