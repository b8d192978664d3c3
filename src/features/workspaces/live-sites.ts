import { type SiteContents, SiteNames } from '../sites/index.ts';
import type { Workspace } from './store.ts';

/** In all sites together. Past it, the site that was worked out longest ago gives way. */
const MAX_REMEMBERED_FILES = 30_000;
/** A file that never holds still must not cost a scan at each visit. */
const RESCAN_EVERY_MS = 1000;

interface Scan {
  readonly scope: string;
  readonly contents: Promise<SiteContents>;
  names?: SiteNames;
  files: number;
  trustedUntil: number;
}

/** Remembers what each site serves, so that a visit costs a look-up. */
export class LiveSites {
  readonly #scans = new Map<string, Scan>();

  constructor(private readonly scan: (workspace: Workspace) => Promise<SiteContents>) {}

  forget(id: string): void {
    this.#scans.delete(id);
  }

  async serves(workspace: Workspace, path: string, version: string): Promise<boolean> {
    if (workspace.siteScope === 'whole') return true;
    const scan = this.#scanOf(workspace);
    let entry = (await scan.contents).get(path);
    if (entry?.version !== version) {
      // A running program or the panel has changed it.
      const latest = this.#scans.get(workspace.id);
      const isFresh = latest?.scope === scan.scope && (latest !== scan || performance.now() < scan.trustedUntil);
      entry = (await (isFresh ? latest : this.#start(workspace, RESCAN_EVERY_MS)).contents).get(path);
    }
    return entry?.access === 'named' || (entry?.access === 'own' && entry.version === version);
  }

  /** Of the served files alone, so that no spelling finds one that is left out. */
  async names(workspace: Workspace): Promise<SiteNames> {
    const scan = this.#scanOf(workspace);
    const contents = await scan.contents;
    scan.names ??= new SiteNames([...contents].flatMap(([path, { access }]) => (access === 'leftOut' ? [] : path)));
    return scan.names;
  }

  #scanOf(workspace: Workspace): Scan {
    const known = this.#scans.get(workspace.id);
    return known?.scope === scopeOf(workspace) ? known : this.#start(workspace, 0);
  }

  #start(workspace: Workspace, trustedMs: number): Scan {
    const { id } = workspace;
    const scan: Scan = { scope: scopeOf(workspace), contents: this.scan(workspace), files: 0, trustedUntil: Infinity };
    this.forget(id);
    this.#scans.set(id, scan);
    scan.contents.then(
      ({ size }) => {
        scan.files = size;
        scan.trustedUntil = performance.now() + trustedMs;
        this.#makeRoom();
      },
      // Whoever waits for it reports the error.
      () => this.forget(id),
    );
    return scan;
  }

  #makeRoom(): void {
    let total = [...this.#scans.values()].reduce((sum, { files }) => sum + files, 0);
    for (const [id, { files }] of this.#scans) {
      if (total <= MAX_REMEMBERED_FILES) return;
      this.forget(id);
      total -= files;
    }
  }
}

function scopeOf({ siteFolder, siteScope }: Workspace): string {
  return `${siteScope}/${siteFolder}`;
}
