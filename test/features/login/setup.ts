import { expect } from 'vitest';
import { visit } from '../../support/visitor.ts';

const PAGE = { accept: 'text/html' };

/** The address in a reply, on the bot's own port. */
export const linkIn = (reply, url) => url + /\/site\/\S+/.exec(reply)[0];

/** A browser that has seen the site, and can follow a sign-in link step by step. */
export async function browserAt(site, known = '') {
  const { cookie, key, api } = await visit(site, known);
  const open = (address) => fetch(address, { headers: { ...PAGE, cookie }, redirect: 'manual' });
  // A sandboxed page's POST carries no cookie.
  const post = (address) => fetch(address, { method: 'POST', headers: PAGE, redirect: 'manual' });
  async function formAt(address) {
    const [, action] = /action="([^"]+)"/.exec(await (await open(address)).text());
    return new URL(action.replaceAll('&amp;', '&'), address);
  }
  async function signIn(link) {
    expect((await post(await formAt(link))).status).toBe(303);
  }
  /** Who the site's login page says that this browser is. */
  const name = async () => /signed in as ([^<]+)/.exec(await (await open(`${site}_haikaru/login`)).text())?.[1];
  return { cookie, key, api, open, post, formAt, signIn, name };
}
