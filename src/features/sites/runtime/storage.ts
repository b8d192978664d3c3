// `localStorage` and `sessionStorage`, read and written in memory and saved on the server behind the page's back.
//
// The hard case is a write just before a reload: the next page may be made before the save arrives. Firefox lets a
// page that is being left wait for its save. Chromium does not, but keeps `window.name`, which then tells the next
// page what to wait for. Other sites can read that name, so it never holds data.
import { type Page, PageError } from './page.ts';
import { Area } from './storage-area.ts';

interface Stored {
  readonly limits: { readonly local: number; readonly session: number; readonly item: number };
  readonly siteRoom: number;
  /** The one without a tab is `localStorage`. Large ones come without their items. */
  readonly areas: { tab: string; serial: number; justLeft: boolean; items?: [string, string][] }[];
}

const SAVE_EVERY_MS = 1000;
/** So many saves may follow each other without that pause. */
const BURST = 10;
/** Requests that outlive their page may have 64 KB together. */
const MAX_KEEPALIVE_BYTES = 30_000;
const RETRY_SECONDS = 5;

const FULL = {
  id: 'Penyimpanan di situs ini penuh, jadi data ini tidak tersimpan. Hapus sebagian datanya dulu.',
  en: 'The storage on this site is full, so this was not saved. Remove some data first.',
};
const NOT_LOADED = {
  id: 'Data yang tersimpan gagal dimuat, jadi perubahan tidak bisa disimpan. Muat ulang halamannya.',
  en: 'The saved data could not be loaded, so changes cannot be saved. Reload the page.',
};

export function installStorage(page: Page): void {
  const { XMLHttpRequest, setTimeout, clearTimeout } = window;
  const encoder = new TextEncoder();
  const bytesOf = (text: string): number => encoder.encode(text).length;
  const name = takeWindowName();
  const [, namedTab, awaitedSite, awaited = 0] = /^haikaru:(\w+)(?::(\w+):(\d+))?$/.exec(name.get()) ?? [];
  /** Tells this site from others without giving its link away. */
  const siteMark = page.root.slice(-5, -1);
  const booted = page.boot.storage as Stored | undefined;
  const inherited = history.length > 1 || isReload() ? booted?.areas.find(({ justLeft }) => justLeft)?.tab : undefined;
  const tab = namedTab ?? inherited ?? crypto.randomUUID().replace(/-/g, '');

  let stored: Stored | undefined;
  let isLoaded = false;
  let siteRoom = 0;
  let serial = 0;
  let sent = 0;
  let refusal: PageError | undefined;
  /** During `beforeunload`, which may yet be called off. */
  let isUnloading = false;
  let isLeaving = false;
  let isQueued = false;
  let timer: number | undefined;
  /** Runs ahead of the clock by a pause for each recent save. */
  let pacedUntil = 0;

  const keeper = {
    load,
    sizeOf: (key: string, value: string | undefined): number =>
      value === undefined
        ? 0
        : bytesOf(JSON.stringify(key).repeat(2) + JSON.stringify(value)) + (stored?.limits.item ?? 0),
    admit(area: Area, growth: number): number {
      // Saving now would replace what the visitor really has.
      if (!stored) throw new DOMException(page.say(NOT_LOADED), 'InvalidStateError');
      const room = Math.min(siteRoom, stored.limits[area === local ? 'local' : 'session'] - area.bytes);
      if (growth > 0 && (growth > room || refusal)) {
        throw new DOMException(refusal?.message ?? page.say(FULL), 'QuotaExceededError');
      }
      siteRoom -= growth;
      if (!isQueued) queueMicrotask(schedule);
      isQueued = true;
      return nextSerial();
    },
  };
  const [local, session] = [new Area(keeper), new Area(keeper)];
  const isSaved = (): boolean => local.isSaved && session.isSaved;

  /** By the clock, so that it also rises across a tab's pages. */
  function nextSerial(): number {
    serial = Math.max(serial + 1, Date.now());
    return serial;
  }

  function markTab(): void {
    name.set(`haikaru:${tab}${isSaved() ? '' : `:${siteMark}:${serial}`}`);
  }

  /** Undefined if it fails, as it does in Chromium while a page is being left. */
  function requestNow(path: string, body?: string): string | undefined {
    try {
      const request = new XMLHttpRequest();
      request.open(body ? 'POST' : 'GET', page.url(path), false);
      request.send(body);
      return request.status < 300 ? request.responseText : undefined;
    } catch {
      return undefined;
    }
  }

  function accept(next: Stored): void {
    const [shared, own] = ['', tab].map((id) => next.areas.find((area) => area.tab === id));
    stored = next;
    siteRoom = next.siteRoom;
    serial = Math.max(serial, own?.serial ?? 0);
    local.replace(shared?.items ?? []);
    session.replace(own?.items ?? []);
  }

  function load(): void {
    if (isLoaded) return;
    isLoaded = true;
    if (!booted) return;
    const areas = booted.areas.filter((area) => area.tab === '' || area.tab === tab);
    serial = awaitedSite === siteMark ? Number(awaited) : 0;
    const isBehind = serial > (areas.find((area) => area.tab === tab)?.serial ?? 0);
    const isWhole = areas.every(({ items }) => items);
    const answer = (isBehind || !isWhole) && requestNow(`storage?tab=${tab}&serial=${serial}`);
    if (answer || isWhole) accept(answer ? JSON.parse(answer) : booted);
    markTab();
  }

  function schedule(): void {
    isQueued = false;
    markTab();
    if (isUnloading) return void saveAndWait();
    const wait = isLeaving ? 0 : pacedUntil - BURST * SAVE_EVERY_MS - performance.now();
    if (wait <= 0) save();
    else timer ??= setTimeout(save, wait);
  }

  function describe(leaving: boolean): object {
    return { tab, serial, leaving, local: local.changes(), session: session.changes() };
  }

  function confirm(upTo: number): void {
    for (const area of [local, session]) area.confirm(upTo);
    refusal = undefined;
    markTab();
  }

  /** Each save repeats all that is unconfirmed, so one that is lost or overtaken does no harm. */
  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    if (isSaved() || sent === serial) return;
    const [upTo, body] = [serial, describe(false)];
    sent = upTo;
    pacedUntil = Math.max(pacedUntil, performance.now()) + SAVE_EVERY_MS;
    const text = JSON.stringify(body);
    const keepalive = bytesOf(text) <= MAX_KEEPALIVE_BYTES;
    // Only waiting keeps a large save from ending with its page.
    if (!keepalive && requestNow('storage', text) !== undefined) confirm(upTo);
    else page.request('storage', body, { keepalive }).then(() => confirm(upTo), retry);
  }

  function retry(error: unknown): void {
    if (!(error instanceof PageError)) throw error;
    const isNews = !refusal && (error.code === 'quota' || error.code === 'closed');
    if (isNews) refusal = error;
    sent = 0;
    if (error.code !== 'closed') timer ??= setTimeout(save, (error.retryAfter ?? RETRY_SECONDS) * 1000);
    // Uncaught, since the call that caused it has long returned.
    if (isNews) throw error;
  }

  function saveAndWait(): void {
    if (!stored || (isSaved() && session.items.size === 0)) return;
    const unsent = sent !== serial;
    const before = serial;
    nextSerial();
    if (requestNow('storage', JSON.stringify(describe(true))) !== undefined) confirm(serial);
    else {
      serial = before;
      if (unsent) save();
    }
  }

  /** Shows what the visitor's other tabs have written meanwhile. */
  async function refresh(): Promise<void> {
    if (!stored || !isSaved()) return;
    const [before, asked] = [local.items, serial];
    const next = await page.request<Stored>(`storage?tab=${tab}`).catch(() => undefined);
    if (!next || serial !== asked) return;
    accept(next);
    for (const key of new Set([...before.keys(), ...local.items.keys()])) {
      const [oldValue, newValue] = [before.get(key) ?? null, local.items.get(key) ?? null];
      if (oldValue !== newValue) dispatchEvent(new StorageEvent('storage', { key, oldValue, newValue }));
    }
  }

  addEventListener('beforeunload', () => {
    saveAndWait();
    // For what the page's own listener writes, which runs after this one.
    isUnloading = true;
    setTimeout(() => {
      isUnloading = false;
    });
  });
  addEventListener('pagehide', () => {
    isLeaving = true;
    save();
  });
  document.addEventListener('visibilitychange', () => {
    // A phone may end a hidden page without another word.
    isLeaving = document.hidden;
    if (isLeaving) save();
    else refresh();
  });
  addEventListener('online', save);

  for (const [property, area] of Object.entries({ localStorage: local, sessionStorage: session })) {
    const storage = area.asStorage();
    Object.defineProperty(window, property, { get: () => storage, enumerable: true, configurable: true });
  }
}

function isReload(): boolean {
  return (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.type === 'reload';
}

/** Leaves the page a `name` of its own, which a global `var name` would overwrite. A frame's name is its link target. */
function takeWindowName(): { get(): string; set(value: string): void } {
  const { get, set } = (window === window.top && Object.getOwnPropertyDescriptor(window, 'name')) || {};
  if (get) Object.defineProperty(window, 'name', { value: '', writable: true, configurable: true });
  return { get: () => get?.call(window) ?? '', set: (value) => set?.call(window, value) };
}
