/** A page view without a browser. Pass the `cookie` of an earlier one to be the same visitor. */
export async function visit(url, cookie = '') {
  const response = await fetch(url, { headers: { Accept: 'text/html', Cookie: cookie } });
  const html = await response.text();
  const [, data = '{}'] = /<script data-start='([^']*)'>/.exec(html) ?? [];
  const { key, boot } = JSON.parse(data.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
  const kept = response.headers.getSetCookie()[0]?.split(';')[0] ?? cookie;
  const [root] = /^.*?\/site\/\w+\//.exec(url);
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
