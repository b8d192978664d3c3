import { getConnInfo } from '@hono/node-server/conninfo';
import { Hono, type MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import * as v from 'valibot';
import { isToken } from '../../base/config/token.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { OperatorParts } from '../bot.ts';
import { webPhrases } from '../server/phrases.ts';
import { SESSION_HOURS, type Sessions } from '../server/sessions.ts';
import { done, failed, readForm } from './forms.ts';
import { Frame } from './frame.tsx';
import { type Dashboard, type DashboardEnv, isHttps, type Visit } from './page.ts';
import { framePhrases as phrases } from './phrases/frame.ts';

const credentials = v.object({ token: v.pipe(v.string(), v.trim()) });
const link = v.object({ code: v.string() });

/** Cookies ignore ports, and two bots may share a host. */
function cookieName(c: Visit): string {
  return `haikaru-${c.env.incoming.socket.localPort}`;
}

export function signInRoutes({ sessions, guesses }: OperatorParts): Dashboard {
  function admit(c: Visit): Response | Promise<Response> {
    const { id, key } = sessions.open();
    const cookie = { path: '/config', httpOnly: true, sameSite: 'Strict', maxAge: SESSION_HOURS * 3600 } as const;
    setCookie(c, cookieName(c), id, { ...cookie, secure: isHttps(c) });
    // A page and not a redirect, because its script must store the key.
    return c.html(
      <Frame c={c} title={phrases.signIn}>
        <p class="card" data-session-key={key}>
          <a href="/config">{c.var.t(phrases.signedIn)}</a>
        </p>
      </Frame>,
    );
  }

  return new Hono<DashboardEnv>()
    .get('/enter', enterPage)
    .post('/enter', async (c) => {
      if (sessions.useLink((await readForm(c, link)).code)) return admit(c);
      const isSignedIn = sessions.find(getCookie(c, cookieName(c)) ?? '');
      return isSignedIn ? c.redirect('/config', 303) : signInPage(c, 401, phrases.staleLink);
    })
    .get('/sign-in', (c) => signInPage(c, 200))
    .post('/sign-in', async (c) => {
      const { token } = await readForm(c, credentials);
      const verdict = await guesses.judge(getConnInfo(c).remote.address ?? '', token);
      if (verdict === 'right') return admit(c);
      return verdict === 'wrong'
        ? signInPage(c, 401, phrases.wrongToken)
        : signInPage(c, 429, webPhrases.tooManyGuesses);
    })
    .post('/sign-out', (c) => {
      sessions.close(getCookie(c, cookieName(c)) ?? '');
      deleteCookie(c, cookieName(c), { path: '/config' });
      return done(c, phrases.signedOut);
    });
}

/** Looking takes the cookie. Changing takes the session's key as well. */
export function requireSession(sessions: Sessions): MiddlewareHandler<DashboardEnv> {
  return async (c, next) => {
    const session = sessions.find(getCookie(c, cookieName(c)) ?? '');
    if (['GET', 'HEAD'].includes(c.req.method)) return session ? next() : signInPage(c, 200);
    if (session && isToken(c.req.header('X-Session-Key') ?? '', session.key)) return next();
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

function signInPage(c: Visit, status: 200 | 401 | 429, problem?: Phrase): Response | Promise<Response> {
  const { t } = c.var;
  return c.html(
    <Frame c={c} title={phrases.signIn}>
      <form class="card" method="post" action="/config/sign-in" data-plain>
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
