import type { Page } from './page.ts';

/** A form that posts to a table works without this. With it, the row is its visitor's and a second tap adds none. */
export function installForms(page: Page): void {
  const writes = new WeakMap<EventTarget, string>();
  // Unlike `submit`, this also comes for `form.submit()`, and still before the browser reads the action.
  addEventListener(
    'formdata',
    ({ target }) => {
      if (!(target instanceof HTMLFormElement)) return;
      const [, name] = /(?:^|\/)_haikaru\/tables\/([^/?#]+)/.exec(target.getAttribute('action') ?? '') ?? [];
      if (!name) return;
      if (!writes.has(target)) writes.set(target, crypto.randomUUID());
      target.setAttribute('action', page.url(`tables/${name}?write=${writes.get(target)}`));
      target.setAttribute('method', 'post');
    },
    true,
  );
  addEventListener('reset', ({ target }) => target && writes.delete(target), true);
}
