// A table's ready-made page has no script of its own. The bot draws it anew, and this swaps the parts that differ.
import type { Page } from './page.ts';
import { keepWatching } from './watching.ts';

const PAUSE_MS = 400;

export function installTablePage(page: Page): void {
  let [isDrawing, isBehind] = [false, false];

  async function draw(): Promise<void> {
    const response = await fetch(page.url(`table-page${location.search}`));
    if (response.status === 404) return location.replace(page.root);
    if (!response.ok) return;
    const drawn = new DOMParser().parseFromString(await response.text(), 'text/html');
    for (const part of document.querySelectorAll<HTMLElement>('[data-live]')) {
      const fresh = drawn.getElementById(part.id);
      // A part that is typed into says in `data-live` what it depends on.
      const stateOf = ({ dataset, innerHTML }: HTMLElement): string => dataset.live || innerHTML;
      if (fresh && stateOf(fresh) !== stateOf(part)) part.replaceWith(fresh);
    }
  }

  async function refresh(): Promise<void> {
    isBehind = true;
    if (isDrawing) return;
    isDrawing = true;
    while (isBehind) {
      isBehind = false;
      await draw().catch(() => {
        isBehind = true;
      });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    isDrawing = false;
  }

  document.addEventListener('DOMContentLoaded', () => {
    const name = document.body?.dataset.haikaruTable;
    if (!name) return;
    keepWatching(page, { query: () => `rows=no&table=${encodeURIComponent(name)}`, hear: refresh, refused: refresh })();
  });
}
