import type { Page } from './page.ts';

/** Different errors of one page view. The first are the causes. */
const MAX_REPORTS = 5;
const MAX_MESSAGE_LENGTH = 400;

/** Tells the bot of what no script of the page caught. */
export function installErrors(page: Page): void {
  const loadedAt = Date.now();
  const sent = new Set<string>();
  const pathOf = (url: string): string | undefined =>
    url.startsWith(page.root) ? url.slice(page.root.length).replace(/[?#].*/, '') : undefined;
  // Now, before a script can change the address.
  const pagePath = pathOf(location.href) ?? '';

  function report(error: unknown, message: string, fallback = ''): void {
    // The first place in the site's own code says more than one inside a library or this script.
    const stack = error instanceof Error ? (error.stack ?? '') : '';
    const places = [...`${stack}\n${fallback}`.matchAll(/(https?:\/\/\S+?):(\d+):\d+/g)];
    const [, url = '', line = 0] = places.find((place) => pathOf(place[1] ?? '') !== undefined) ?? [];
    const found = { file: pathOf(url) ?? pagePath, line: Number(line), message: message.slice(0, MAX_MESSAGE_LENGTH) };
    const key = JSON.stringify(found);
    if (sent.size === MAX_REPORTS || sent.has(key)) return;
    sent.add(key);
    navigator.sendBeacon(
      page.url('errors'),
      JSON.stringify({ ...found, page: pagePath, ageMs: Date.now() - loadedAt }),
    );
  }

  // The server does the same for the script tags in the page's HTML.
  const source = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, 'src');
  Object.defineProperty(HTMLScriptElement.prototype, 'src', {
    ...source,
    set(this: HTMLScriptElement, address: string) {
      source?.set?.call(this, address);
      // Without CORS a browser hides the errors of the site's own files, as if they were another's.
      if (pathOf(this.src) !== undefined) this.crossOrigin ??= '';
    },
  });

  addEventListener('error', ({ error, message, filename, lineno }) => {
    if (typeof message !== 'string' || /^[\w-]+-extension:/.test(filename)) return;
    report(error, message, `${filename}:${lineno}:0`);
  });
  addEventListener('unhandledrejection', ({ reason }) => {
    const text =
      reason instanceof Error || typeof reason !== 'object' ? String(reason) : (reason?.message ?? 'an object');
    report(reason, `Unhandled rejection: ${text}`);
  });
}
