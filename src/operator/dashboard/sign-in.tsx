import { getConnInfo } from '@hono/node-server/conninfo';
import { Hono, type MiddlewareHandler } from 'hono';
import * as v from 'valibot';
import type { Phrase } from '../../base/phrase.ts';
import type { OperatorParts } from '../bot.ts';
import { webPhrases } from '../server/phrases.ts';
import type { Sessions } from '../server/sessions.ts';
import { done, failed, readForm } from './forms.ts';
import { Frame } from './frame.tsx';
import type { Dashboard, DashboardEnv, Visit } from './page.ts';
import { framePhrases as phrases } from './phrases/frame.ts';

const credentials = v.object({ token: v.pipe(v.string(), v.trim()) });
const link = v.object({ code: v.string() });

/**
 * Never a cookie: browsers send those to every port of a host, and on a panel's node the other ports are other
 * customers'. The key is in the browser's storage, which belongs to one port, and the page's script sends it.
 */
function sessionKey(c: Visit): string {
  return c.req.header('X-Session-Key') ?? '';
}

export function signInRoutes({ sessions, guesses }: OperatorParts): Dashboard {
  function admit(c: Visit): Response | Promise<Response> {
    // A page and not a redirect, because its script must store the key.
    return c.html(
      <Frame c={c} title={phrases.signIn}>
        <p class="card" data-session-key={sessions.open()}>
          <a href="/config">{c.var.t(phrases.signedIn)}</a>
        </p>
      </Frame>,
    );
  }

  return new Hono<DashboardEnv>()
    .get('/enter', enterPage)
    .post('/enter', async (c) => {
      if (sessions.useLink((await readForm(c, link)).code)) return admit(c);
      return signInPage(c, 401, { problem: phrases.staleLink, resume: '/config' });
    })
    .get('/sign-in', (c) => signInPage(c, 200))
    .post('/sign-in', async (c) => {
      const { token } = await readForm(c, credentials);
      const verdict = await guesses.judge(getConnInfo(c).remote.address ?? '', token);
      if (verdict === 'right') return admit(c);
      return verdict === 'wrong'
        ? signInPage(c, 401, { problem: phrases.wrongToken })
        : signInPage(c, 429, { problem: webPhrases.tooManyGuesses });
    })
    .post('/sign-out', (c) => {
      sessions.close(sessionKey(c));
      return done(c, phrases.signedOut);
    });
}

/** A browser opens every page without the key. It gets the sign-in page, whose script asks again with it. */
export function requireSession(sessions: Sessions): MiddlewareHandler<DashboardEnv> {
  return async (c, next) => {
    if (sessions.isOpen(sessionKey(c))) return next();
    if (['GET', 'HEAD'].includes(c.req.method)) return signInPage(c, 200, { resume: '' });
    return failed(c, phrases.sessionEnded, 401);
  };
}

/** A chat app fetches a pasted link for its preview. So the link is used only by this form, which the page's script sends. */
function enterPage(c: Visit): Response | Promise<Response> {
  return c.html(
    <Frame c={c} title={phrases.signIn}>
      <form id="enter" class="card" method="post" action="/config/enter" data-plain>
        <input type="hidden" name="code" value={c.req.query('code') ?? ''} />
        <button type="submit" class="primary">
          {c.var.t(phrases.signIn)}
        </button>
      </form>
    </Frame>,
  );
}

interface SignInOptions {
  readonly problem?: Phrase;
  /** The address to show instead to a browser that has a session. Empty for the one that it is at. */
  readonly resume?: string;
}

function signInPage(
  c: Visit,
  status: 200 | 401 | 429,
  { problem, resume }: SignInOptions = {},
): Response | Promise<Response> {
  const { t } = c.var;
  return c.html(
    <Frame c={c} title={phrases.signIn}>
      <form
        class="card"
        method="post"
        action="/config/sign-in"
        data-plain
        data-resume={resume}
        hidden={resume !== undefined}
      >
        <div class="field">
          <label for="token">CONFIG_TOKEN</label>
          <input
            id="token"
            name="token"
            type="password"
            autocomplete="current-password"
            required
            autofocus
            aria-describedby="token-help token-error"
          />
          <p id="token-error" class="error" role="alert">
            {problem && t(problem)}
          </p>
          <p id="token-help" class="help">
            {t(phrases.signInHelp)}
          </p>
        </div>
        <button type="submit" class="primary">
          {t(phrases.signIn)}
        </button>
      </form>
    </Frame>,
    status,
  );
}
