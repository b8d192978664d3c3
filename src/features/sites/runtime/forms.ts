import type { Page } from './page.ts';

/** A form that posts to a table works without this. With it, the row is its visitor's and a second tap adds none. */
export function installForms(page: Page): void {
  const writes = new WeakMap<EventTarget, string>();

  function prepare(form: unknown): void {
    if (!(form instanceof HTMLFormElement)) return;
    const [, name] = /(?:^|\/)_haikaru\/tables\/([^/?#]+)/.exec(form.getAttribute('action') ?? '') ?? [];
    if (!name) return;
    if (!writes.has(form)) writes.set(form, crypto.randomUUID());
    form.setAttribute('action', page.url(`tables/${name}?write=${writes.get(form)}`));
    form.setAttribute('method', 'post');
  }

  addEventListener('submit', ({ target }) => prepare(target), true);
  addEventListener('reset', ({ target }) => target && writes.delete(target), true);
  // It sends no event.
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function (): void {
    prepare(this);
    submit.call(this);
  };
}
