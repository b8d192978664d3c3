import { Fence } from '../../src/base/fence/fence.ts';
import { parsePath } from '../../src/base/fence/path.ts';

/** A page view without a browser. Pass the `cookie` of an earlier one to be the same visitor. */
export async function visit(url, cookie = '') {
  const response = await fetch(url, { headers: { Accept: 'text/html', Cookie: cookie } });
  const html = await response.text();
  const [, data = '{}'] = /<script data-start='([^']*)'>/.exec(html) ?? [];
  const { key, boot } = JSON.parse(data.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
  const kept = response.headers.getSetCookie()[0]?.split(';')[0] ?? cookie;
  const [root] = /^.*?\/site\/[^/]+\//.exec(url);
  return {
    response,
    html,
    key,
    boot,
    cookie: kept,
    /** As the page's runtime asks: a GET, or with a body a POST. */
    api: (path, body = undefined, init = {}) =>
      fetch(`${root}_haikaru/${path}${path.includes('?') ? '&' : '?'}key=${key}`, {
        ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
        ...init,
      }),
    again: (path = '') => visit(new URL(path, url).href, kept),
  };
}

/** Publishes a new workspace of Ani's, whole, and gives its id and address. */
export async function publishSite({ say, url, home }, name, files) {
  await say('ani', `/ws new ${name}`);
  const [path, id] = /\/site\/(\w+)\//.exec(await say('ani', '/ws publish .'));
  const fence = new Fence(`${home.workspaces}/${id}`);
  fence.prepare();
  for (const [file, content] of Object.entries(files)) await fence.write(parsePath(file), Buffer.from(content));
  return { id, site: url + path };
}
